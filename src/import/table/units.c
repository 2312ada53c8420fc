// Resolves a table's units and axes: by the user's mapping, or else its titles, or else the
// logger's mapping, or else its numbers. What only the numbers suggest is a guess, and gets a
// warning.
#include "import/conventions.h"
#include "import/table/table.h"

// ---- Stated units

// Scales the columns with roles from `first` to `last` to the first unit of this kind that any of
// them has. Returns that unit's choice, or 0 if none has one.
static int unify_column_units(const Table *table, UnitKind kind, ColumnRole first,
                              ColumnRole last) {
    const Unit *unit = NULL;
    EACH (group, table->groups) {
        for (ColumnRole role = first; role <= last; role++) {
            TableColumn *column = group->columns[role];
            if (!column || !column->unit || column->unit->kind != kind)
                continue;
            if (!unit)
                unit = column->unit;
            column->scale *= column->unit->size / unit->size;
        }
    }
    return unit ? unit->choice : 0;
}

static TimeUnit column_time_unit(const TableColumn *column) {
    if (!column->unit)
        return column_counts_ticks(column) ? TIME_TICKS : TIME_AUTO;
    return column->unit->kind == UNIT_TIME ? (TimeUnit)column->unit->choice : TIME_AUTO;
}

void table_apply_stated_units(Table *table) {
    ImportMapping *mapping = &table->mapping;
    if (!table->clock.time_column) // each row is then one tick
        mapping->time_unit = TIME_TICKS;
    else if (!mapping->time_unit)
        mapping->time_unit = column_time_unit(table->clock.time_column);
    const LengthUnit length_unit = unify_column_units(table, UNIT_LENGTH, ROLE_X, ROLE_ALTITUDE);
    const AngleUnit angle_unit = unify_column_units(table, UNIT_ANGLE, ROLE_EULER_X, ROLE_ROLL);
    const AngleUnit geo_unit = unify_column_units(table, UNIT_ANGLE, ROLE_LONGITUDE, ROLE_LATITUDE);
    if (!mapping->length_unit)
        mapping->length_unit = length_unit;
    if (!mapping->angle_unit)
        mapping->angle_unit = angle_unit;
    if (!mapping->geo_unit && geo_unit == ANGLE_RAD)
        mapping->geo_unit = GEO_RAD;
    table_apply_logger(table);
    table->stated_mapping = *mapping;
}

// ---- Time

// Finds the table's start and end, each entity's statistics, and the primary entity.
static void measure_samples(Table *table) {
    table->start_time = INFINITY;
    table->end_time = -INFINITY;
    EACH (entity, table->entities) {
        const size_t count = entity->samples->count;
        if (!count)
            continue;
        SpoolReader reader = {.spool = entity->samples};
        table->start_time = fmin(table->start_time, spool_read(&reader, 0)[SAMPLE_TIME]);
        table->end_time = fmax(table->end_time, spool_read(&reader, count - 1)[SAMPLE_TIME]);
        spool_reader_free(&reader);
        entity->sample_statistics = motion_statistics(entity->samples);
        if (!table->primary_entity || (table->primary_entity->samples->count == 1 && count > 1))
            table->primary_entity = entity;
    }
}

// In the table's own unit.
static double usual_time_step(const Table *table) {
    return table->primary_entity->sample_statistics.median_time_step;
}

// The unit in which the times are a plausible count from 1970, or TIME_AUTO.
static TimeUnit unix_time_unit(const Table *table) {
    static const double MIN_SECONDS = 9e8, MAX_SECONDS = 4e9; // the years 1998 and 2096
    const double max_step_seconds = table->is_geographic ? 4000 : 600;
    for (TimeUnit unit = TIME_S; unit <= TIME_NS; unit++) {
        const double units_per_second = pow(1000, unit - TIME_S);
        const double start_seconds = table->start_time / units_per_second;
        if (start_seconds > MIN_SECONDS && start_seconds < MAX_SECONDS &&
            usual_time_step(table) / units_per_second < max_step_seconds)
            return unit;
    }
    return TIME_AUTO;
}

// A spreadsheet counts days from 1900, or writes a time of day as a fraction of a day.
static bool looks_like_spreadsheet_days(const Table *table) {
    const double step = usual_time_step(table);
    // These are the years 1954 and 2119, and steps of 78 and 10 seconds.
    const bool is_date = table->start_time > 2e4 && table->start_time < 8e4 && step < 9e-4;
    const bool is_time_of_day = table->start_time > 0.01 && table->end_time < 1 && step < 1.2e-4;
    return step > 0 && (is_date || is_time_of_day);
}

// A GPS tracker may sleep for minutes. Its steps are not milliseconds if it would then pass Mach 3,
// and in seconds would not.
static bool is_too_fast_for_milliseconds(const Table *table) {
    static const double METRES_PER_DEGREE = 111e3, MACH_3 = 1000; // metres a second
    if (!table->is_geographic || table->mapping.geo_unit)
        return false;
    const Vec3 degrees = box_size(table->primary_entity->sample_statistics.bounds);
    const double metres_per_time_unit =
        METRES_PER_DEGREE * hypot(degrees.x, degrees.y) / (table->end_time - table->start_time);
    return metres_per_time_unit > MACH_3 / 1000 && metres_per_time_unit < MACH_3;
}

// Rows come several times a second, and only a GPS logger is as slow as once a minute.
static TimeUnit time_unit_by_step(const Table *table) {
    static const double MAX_STEP_MS = 3000, MAX_STEP_US = 3e6;
    const double max_step_seconds = table->is_geographic ? 61 : 6;
    const double step = usual_time_step(table);
    if (looks_like_spreadsheet_days(table))
        return TIME_DAYS;
    if (step < max_step_seconds)
        return TIME_S;
    if (step < MAX_STEP_MS)
        return is_too_fast_for_milliseconds(table) ? TIME_S : TIME_MS;
    return step < MAX_STEP_US ? TIME_US : TIME_NS;
}

static TimeUnit guess_time_unit(Table *table) {
    const TimeUnit unix_unit = unix_time_unit(table);
    if (unix_unit) { // that is as good as stated
        table->stated_mapping.time_unit = unix_unit;
        return unix_unit;
    }
    const TimeUnit unit = time_unit_by_step(table);
    const double step = usual_time_step(table);
    const bool may_be_milliseconds =
        step >= (table->is_geographic ? 10 : 1) && table->end_time - table->start_time > 60;
    if (unit != TIME_S || may_be_milliseconds)
        table_warn(table,
                   "the time has no unit; as rows are %g apart, it was taken to be %s. --time-unit "
                   "settles it",
                   step, time_unit_names[unit]);
    return unit;
}

static void resolve_time_unit(Table *table) {
    static const double DEFAULT_TICK_RATE = 60;
    ImportMapping *mapping = &table->mapping;
    const TableClock *clock = &table->clock;
    const bool user_gives_rate = table->user_mapping->rate > 0;
    // Cells such as 12:30 are in seconds already, whatever the unit. The unit "min" is kept, since
    // it records that they were read as hh:mm.
    const bool is_in_seconds = clock->has_clock_cells
                                   ? mapping->time_unit != TIME_MINUTES
                                   : clock->fraction_column && !mapping->time_unit;
    if (is_in_seconds) {
        mapping->time_unit = TIME_S;
        table->stated_mapping.time_unit = TIME_S;
    }
    if (!mapping->time_unit) {
        const bool counts_ticks = user_gives_rate && usual_time_step(table) >= 1;
        mapping->time_unit = counts_ticks ? TIME_TICKS : guess_time_unit(table);
    }
    if (user_gives_rate && mapping->time_unit != TIME_TICKS && !clock->is_timecode)
        table_warn(table,
                   "--rate changes nothing, as \"%s\" is in %s. To space the rows evenly, give "
                   "--column time= too",
                   clock->time_column->title, time_unit_names[mapping->time_unit]);
    if (mapping->time_unit == TIME_TICKS && !(mapping->rate > 0)) {
        mapping->rate = DEFAULT_TICK_RATE;
        table_warn(
            table,
            "the time counts ticks or frames, at a rate that is not written; it was taken to be "
            "%g a second. --rate settles it",
            mapping->rate);
    }
    if (clock->has_clock_cells)
        table->seconds_per_time_unit = 1;
    else if (mapping->time_unit == TIME_TICKS)
        table->seconds_per_time_unit = 1 / mapping->rate;
    else
        table->seconds_per_time_unit = time_unit_seconds(mapping->time_unit);
}

// ---- Axes and lengths

// The sum over some samples of the hand's z in the head's own axes. Samples are paired from the
// end, since the two may start at different rows.
static double sum_hand_local_z(const TableEntity *head, const TableEntity *hand) {
    SpoolReader head_reader = {.spool = head->samples};
    SpoolReader hand_reader = {.spool = hand->samples};
    const size_t head_count = head->samples->count;
    const size_t hand_count = hand->samples->count;
    const size_t count = head_count < hand_count ? head_count : hand_count;
    double sum = 0;
    for (size_t from_end = 1; from_end <= count; from_end += count / MAX_PROBES + 1) {
        const double *head_sample = spool_read(&head_reader, head_count - from_end);
        const double *hand_sample = spool_read(&hand_reader, hand_count - from_end);
        const Quat head_rotation = quat_normalize(quat_load(head_sample + SAMPLE_ROTATION));
        const Vec3 offset = vec_sub(path_row_position(hand_sample), path_row_position(head_sample));
        sum += quat_rotate(quat_inverse(head_rotation), offset).z;
    }
    spool_reader_free(&head_reader);
    spool_reader_free(&hand_reader);
    return sum;
}

// In Unreal the head's height is in z, in centimetres. Hands are mostly in front of the head, which
// tells Unity's front, +Z, from OpenXR's, -Z.
static Engine guess_headset_axes(const Table *table) {
    static const double MIN_HEAD_HEIGHT_CM = 50;
    const TableEntity *head = table->primary_entity;
    const Vec3 centre = box_centre(head->sample_statistics.bounds);
    const Vec3 size = box_size(head->sample_statistics.bounds);
    if (fabs(centre.z) > fmax(2 * fabs(centre.y), MIN_HEAD_HEIGHT_CM) && size.z < size.y)
        return ENGINE_UNREAL;
    const bool has_hand = table->groups.count > 1 && head == &table->entities.items[0];
    if (!has_hand || head->group->rotation_role != ROLE_QX)
        return ENGINE_UNITY;
    return sum_hand_local_z(head, &table->entities.items[1]) < 0 ? ENGINE_OPENXR : ENGINE_UNITY;
}

// No number shows whether axes are left-handed. That makes no difference to a lone entity that has
// no rotation and goes straight and nearly level, since its mirror image is only turned.
static bool is_handedness_irrelevant(const Table *table) {
    const TableEntity *entity = table->primary_entity;
    const Vec3 size = box_size(entity->sample_statistics.bounds);
    return table->entities.count == 1 && entity->group->rotation_role == NO_ROLE &&
           !entity->sample_statistics.is_curved && size.y <= fmax(size.x, size.z) / 2;
}

static Engine guess_axes(const Table *table) {
    const TableEntity *entity = table->primary_entity;
    const Vec3 size = box_size(entity->sample_statistics.bounds);
    const bool z_varies_least =
        !entity->group->columns[ROLE_Z] || (size.z > 0 && size.z < fmin(size.x, size.y) / 5);
    Engine engine = ENGINE_GLTF;
    const char *reason = "y is up, and a left-handed game such as Unity's is mirrored";
    if (table->is_headset) {
        engine = guess_headset_axes(table);
        reason = "as is likeliest for this headset";
    } else if (z_varies_least) {
        engine = ENGINE_ROS;
        reason = "z is up, as it varies least";
    } else if (is_handedness_irrelevant(table)) {
        return engine;
    }
    table_warn(table, "the axes are not written; they were taken to be %s: %s. --axes settles it",
               engine_names[engine], reason);
    return engine;
}

static void resolve_axes(Table *table) {
    if (table->is_geographic) {
        if (table->user_mapping->axes && table->user_mapping->axes != ENGINE_NED)
            table_warn(table, "--axes changes nothing, as its places are on the globe");
        table->mapping.axes = ENGINE_NED;
        table->stated_mapping.axes = ENGINE_NED;
    } else if (!table->mapping.axes) {
        table->mapping.axes = guess_axes(table);
    }
}

static LengthUnit guess_length_unit(Table *table) {
    // A head above the first height cannot be in metres, nor one above the second in centimetres.
    static const double MAX_HEAD_HEIGHT_M = 40, MAX_HEAD_HEIGHT_CM = 400;
    const TableEntity *entity = table->primary_entity;
    if (table->mapping.geo_unit == GEO_E7 && entity->group->columns[ROLE_ALTITUDE]) {
        table_warn(table, "the altitude has no unit; it was taken to be mm, as in MAVLink. "
                          "--length-unit settles it");
        table->stated_mapping.length_unit = LENGTH_MM;
        return LENGTH_MM;
    }
    const Engine axes = table->mapping.axes;
    const double height =
        engine_convert_direction(axes, box_centre(entity->sample_statistics.bounds)).y;
    if (!table->is_headset || engine_length_unit(axes) != LENGTH_M || height <= MAX_HEAD_HEIGHT_M)
        return engine_length_unit(axes);
    const LengthUnit unit = height > MAX_HEAD_HEIGHT_CM ? LENGTH_MM : LENGTH_CM;
    table_warn(table,
               "lengths have no unit; as the head is %.0f high, it was taken to be %s. "
               "--length-unit settles it",
               height, length_unit_names[unit]);
    return unit;
}

// ---- Angles

// The mean cosine between the way that the primary entity faces and the way that it goes, weighted
// by distance, under the mapping as it stands. NAN if it has no rotation, or hardly goes anywhere.
static double facing_alignment(const Table *table) {
    static const double MIN_PATH_SIZE_METRES = 10;
    const Spool *samples = table->primary_entity->samples;
    const ColumnRole rotation_role = table->primary_entity->group->rotation_role;
    if (rotation_role == NO_ROLE)
        return NAN;
    SpoolReader reader = {.spool = samples};
    Box bounds = BOX_EMPTY;
    double forward_distance = 0;
    double total_distance = 0;
    for (size_t i = 0; i + 1 < samples->count; i += samples->count / MAX_PROBES + 1) {
        const double *sample = spool_read(&reader, i);
        const Vec3 from = sample_position(table, sample);
        const Vec3 forward =
            quat_rotate(sample_rotation(table, rotation_role, sample), (Vec3){0, 0, 1});
        const Vec3 to = sample_position(table, spool_read(&reader, i + 1));
        forward_distance += vec_dot(vec_sub(to, from), forward);
        total_distance += vec_distance(to, from);
        bounds = rt_box_union(bounds, rt_box_union((Box){from, from}, (Box){to, to}));
    }
    spool_reader_free(&reader);
    const bool travels = vec_length(box_size(bounds)) > MIN_PATH_SIZE_METRES;
    return travels ? forward_distance / total_distance : NAN;
}

// Small angles may be in either unit. If one of those makes the entity face its motion better, that
// decides.
static void resolve_angle_unit(Table *table) {
    static const double MAX_RADIANS = 2 * PI + 0.01, MIN_ALIGNMENT_GAIN = 0.01;
    ImportMapping *mapping = &table->mapping;
    double max_angle = 0;
    EACH (entity, table->entities)
        max_angle = fmax(max_angle, entity->sample_statistics.max_angle);
    const bool engine_uses_degrees = mapping->axes == ENGINE_UNITY ||
                                     mapping->axes == ENGINE_UNREAL ||
                                     mapping->axes == ENGINE_SOURCE;
    mapping->angle_unit = ANGLE_DEG;
    if (max_angle == 0 || max_angle > MAX_RADIANS || engine_uses_degrees)
        return;
    const double alignment_in_degrees = facing_alignment(table);
    mapping->angle_unit = ANGLE_RAD;
    const double gain_from_radians = facing_alignment(table) - alignment_in_degrees;
    bool is_degrees = table->is_geographic || max_angle == round(max_angle);
    if (fabs(gain_from_radians) > MIN_ALIGNMENT_GAIN)
        is_degrees = gain_from_radians < 0;
    mapping->angle_unit = is_degrees ? ANGLE_DEG : ANGLE_RAD;
    table_warn(table,
               "angles have no unit, and none is over %.3g; they were taken to be %s. --angle-unit "
               "settles it",
               max_angle, is_degrees ? "degrees" : "radians");
}

// A car goes the way that it points, and so does whatever has only a GPS receiver's course. If such
// an entity does not, its angles follow some other convention, and it is made to face its motion.
static FacingMode guess_facing(const Table *table) {
    static const double MIN_ALIGNMENT = 0.5;
    const TableEntity *entity = table->primary_entity;
    const TableColumn *yaw = entity->group->columns[ROLE_YAW];
    // A drone may fly sideways. A receiver that measures no yaw writes zeroes under that title.
    const bool has_measured_yaw =
        yaw && strstr(yaw->key, "yaw") && entity->sample_statistics.max_angle > 0;
    const bool has_only_course = table->is_geographic && entity->group->rotation_role == ROLE_YAW &&
                                 !entity->group->columns[ROLE_PITCH] && !has_measured_yaw;
    const bool is_rotation_trusted = table->stated_mapping.axes && !has_only_course;
    if (is_rotation_trusted || !(facing_alignment(table) < MIN_ALIGNMENT))
        return FACING_AUTO;
    const bool faces_motion = has_only_course || table_has_car_controls(table);
    table_warn(table,
               "as it was read, \"%s\" does not face the way that it goes%s. --facing settles it",
               entity->name, faces_motion ? ", so its rotation was left out" : "");
    return faces_motion ? FACING_MOTION : FACING_RECORDED;
}

static bool uses_euler_angles(const Table *table) {
    if (table->mapping.facing == FACING_MOTION)
        return false;
    EACH (group, table->groups) {
        if (group->rotation_role == ROLE_EULER_X || group->rotation_role == ROLE_YAW)
            return true;
    }
    return false;
}

bool table_resolve_units(Table *table) {
    ImportMapping *mapping = &table->mapping;
    measure_samples(table);
    if (!table->primary_entity)
        return rt_fail(table->report, "no row has a position");
    resolve_time_unit(table);
    resolve_axes(table);
    if (uses_euler_angles(table) && !mapping->euler)
        mapping->euler = engine_euler_order(mapping->axes);
    if (!mapping->length_unit)
        mapping->length_unit = guess_length_unit(table);
    if (table->is_geographic && !table_project_samples(table))
        return false;
    if (uses_euler_angles(table) && !mapping->angle_unit)
        resolve_angle_unit(table);
    if (!mapping->facing)
        mapping->facing = guess_facing(table);
    return true;
}
