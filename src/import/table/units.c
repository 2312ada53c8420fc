// Settles a table's units and axes: by the user's mapping, else its titles, else the logger's
// mapping, else its numbers. What only the numbers suggest is a guess, and is warned of.
#include <glib.h>

#include "import/conventions.h"
#include "import/table/table.h"

enum { PROBES = 1000 };

// Scales the columns of these roles to the unit of the first that has one. Returns `given`, or else
// that unit.
static int written_unit(const Table *table, UnitKind kind, ColumnRole first, ColumnRole last,
                        int given) {
    const Unit *unit = NULL;
    EACH (group, table->groups) {
        for (ColumnRole role = first; role <= last; role++) {
            TableColumn *column = group->columns[role];
            if (!column || !column->unit || column->unit->kind != kind)
                continue;
            unit = unit ? unit : column->unit;
            column->scale *= column->unit->size / unit->size;
        }
    }
    return given || !unit ? given : unit->choice;
}

void table_take_written_units(Table *table) {
    ImportMapping *mapping = &table->mapping;
    const TableColumn *time = table->clock.time;
    if (!time || (!mapping->time_unit && !time->unit && column_counts_ticks(time)))
        mapping->time_unit = TIME_TICKS;
    else if (!mapping->time_unit && time->unit && time->unit->kind == UNIT_TIME)
        mapping->time_unit = time->unit->choice;
    mapping->length_unit =
        written_unit(table, UNIT_LENGTH, ROLE_X, ROLE_ALTITUDE, mapping->length_unit);
    mapping->angle_unit = written_unit(table, UNIT_ANGLE, ROLE_RX, ROLE_ROLL, mapping->angle_unit);
    if (written_unit(table, UNIT_ANGLE, ROLE_LONGITUDE, ROLE_LATITUDE, 0) == ANGLE_RAD &&
        !mapping->geo_unit)
        mapping->geo_unit = GEO_RAD;
    table_fill_from_logger(table);
    table->stated = *mapping;
}

static int least_first(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

TableMotionStatistics statistics_of(const Spool *spool) {
    TableMotionStatistics statistics = {.bounds = BOX_EMPTY};
    SpoolReader reader = {.spool = spool};
    double steps[PROBES], speeds[PROBES];
    size_t count = 0;
    Vec3 first = {0}, furthest = {0};
    const size_t stride = spool->count / PROBES + 1;
    // Each probe is the step from one sample to the next that has another time.
    for (size_t i = 0; i < spool->count; i = MAX(i, count * stride)) {
        const double *sample = spool_read(&reader, i), time = sample[SAMPLE_TIME];
        const Vec3 place = vec_load(sample + SAMPLE_POSITION);
        statistics.bounds = rt_box_union(statistics.bounds, (Box){place, place});
        for (size_t part = SAMPLE_ROTATION;
             spool->width == SAMPLE_ROTATION + 3 && part < spool->width; part++)
            statistics.largest_angle = fmax(statistics.largest_angle, fabs(sample[part]));
        first = i ? first : place;
        const Vec3 offset = vec_mul_components(vec_sub(place, first), (Vec3){1, 0, 1});
        statistics.bends |= fabs(vec_cross(furthest, offset).y) >
                            0.02 * fmax(vec_dot(offset, offset), vec_dot(furthest, furthest));
        furthest = vec_length(offset) > vec_length(furthest) ? offset : furthest;
        while (++i < spool->count && (sample = spool_read(&reader, i))[SAMPLE_TIME] == time)
            continue;
        if (i == spool->count || count == PROBES)
            break;
        steps[count] = sample[SAMPLE_TIME] - time;
        speeds[count] = vec_distance(vec_load(sample + SAMPLE_POSITION), place) / steps[count];
        count++;
    }
    free(reader.page);
    if (!count)
        return statistics;
    qsort(steps, count, sizeof *steps, least_first);
    qsort(speeds, count, sizeof *speeds, least_first);
    statistics.step = steps[(count - 1) / 2];
    statistics.speed = speeds[(count - 1) / 2];
    statistics.top_speed = speeds[(count - 1) * 9 / 10];
    return statistics;
}

static void measure_samples(Table *table) {
    table->start = INFINITY;
    table->end = -INFINITY;
    EACH (mover, table->movers) {
        const size_t count = mover->samples->count;
        if (!count)
            continue;
        SpoolReader reader = {.spool = mover->samples};
        table->start = fmin(table->start, spool_read(&reader, 0)[SAMPLE_TIME]);
        table->end = fmax(table->end, spool_read(&reader, count - 1)[SAMPLE_TIME]);
        free(reader.page);
        mover->of_samples = statistics_of(mover->samples);
        if (!table->first_mover || (table->first_mover->samples->count == 1 && count > 1))
            table->first_mover = mover;
    }
}

// A count from 1970 gives its unit away. Otherwise rows come several times a second, and only a
// logger of places on the globe is as slow as once in some seconds.
static TimeUnit guess_time_unit(Table *table) {
    const double start = table->start, step = table->first_mover->of_samples.step;
    for (TimeUnit unit = TIME_S; unit <= TIME_NS; unit++) {
        const double scale = pow(1000, unit - TIME_S);
        if (start / scale > 9e8 && start / scale < 4e9 &&
            step / scale < (table->is_on_globe ? 4000 : 600))
            return table->stated.time_unit = unit;
    }
    TimeUnit unit = step < 3000 ? TIME_MS : step < 3e6 ? TIME_US : TIME_NS;
    // A tracker may sleep for minutes. Its steps are not milliseconds if it would then pass Mach 3.
    const Vec3 degrees = box_size(table->first_mover->of_samples.bounds);
    const double metres_per_unit = 111e3 * hypot(degrees.x, degrees.y) / (table->end - start);
    const bool is_too_fast_for_ms = table->is_on_globe && !table->mapping.geo_unit &&
                                    unit == TIME_MS && metres_per_unit > 1 &&
                                    metres_per_unit < 1000;
    if (step < (table->is_on_globe ? 61 : 6) || is_too_fast_for_ms)
        unit = TIME_S;
    // A spreadsheet counts days from 1900, or writes a time of day as a fraction of one.
    if (step > 0 && ((start > 2e4 && start < 8e4 && step < 9e-4) ||
                     (start > 0.01 && table->end < 1 && step < 1.2e-4)))
        unit = TIME_DAYS;
    const bool may_be_ms = step >= (table->is_on_globe ? 10 : 1) && table->end - start > 60;

    if (unit != TIME_S || may_be_ms)
        table_warn(table,
                   "the time has no unit; as rows are %g apart, it was taken to be %s. --time-unit "
                   "settles it",
                   step, choice_name(TIME_UNIT_NAMES, unit).text);
    return unit;
}

static void settle_time(Table *table) {
    ImportMapping *mapping = &table->mapping;
    const bool has_rate = table->given->rate > 0;
    // A clock's cells have become seconds. Only "min" says anything about them, so it is kept.
    if (table->clock.is_clock ? mapping->time_unit != TIME_MINUTES
                              : table->clock.fraction && !mapping->time_unit)
        mapping->time_unit = table->stated.time_unit = TIME_S;
    if (!mapping->time_unit)
        mapping->time_unit = has_rate && table->first_mover->of_samples.step >= 1
                                 ? TIME_TICKS
                                 : guess_time_unit(table);
    if (has_rate && mapping->time_unit != TIME_TICKS && !table->clock.is_timecode)
        table_warn(table,
                   "--rate changes nothing, as \"%s\" is in %s. To space the rows evenly, give "
                   "--column time= too",
                   table->clock.time->title, choice_name(TIME_UNIT_NAMES, mapping->time_unit).text);
    if (mapping->time_unit == TIME_TICKS && !(mapping->rate > 0)) {
        mapping->rate = 60;
        table_warn(
            table,
            "the time counts ticks or frames, at a rate that is not written; it was taken to be "
            "%g a second. --rate settles it",
            mapping->rate);
    }
    table->seconds_per_unit = table->clock.is_clock              ? 1
                              : mapping->time_unit == TIME_TICKS ? 1 / mapping->rate
                                                                 : seconds_in(mapping->time_unit);
}

// Hands are mostly in front of the head, which tells Unity's front from OpenXR's.
static Engine guess_headset_axes(const Table *table) {
    const TableEntity *head = table->first_mover, *hand = head + 1;
    const Vec3 middle = box_centre(head->of_samples.bounds),
               size = box_size(head->of_samples.bounds);
    if (fabs(middle.z) > fmax(2 * fabs(middle.y), 50) && size.z < size.y)
        return ENGINE_UNREAL;
    if (table->groups.count < 2 || head != table->movers.items ||
        head->group->rotation_role != ROLE_QX)
        return ENGINE_UNITY;
    SpoolReader heads = {.spool = head->samples}, hands = {.spool = hand->samples};
    const size_t count = (size_t)fmin((double)head->samples->count, (double)hand->samples->count);
    double ahead = 0;
    for (size_t back = 1; back <= count; back += count / PROBES + 1) {
        const double *sample = spool_read(&heads, head->samples->count - back);
        const Vec3 place =
            vec_load(spool_read(&hands, hand->samples->count - back) + SAMPLE_POSITION);
        ahead += quat_rotate(quat_inverse(quat_normalize(quat_load(sample + SAMPLE_ROTATION))),
                             vec_sub(place, vec_load(sample + SAMPLE_POSITION)))
                     .z;
    }
    free(heads.page);
    free(hands.page);
    return ahead < 0 ? ENGINE_OPENXR : ENGINE_UNITY;
}

// No number shows whether axes are left-handed. It makes no difference to one thing that has no
// rotation and goes straight and nearly level, whose mirror image is only turned.
static Engine guess_axes(Table *table) {
    const TableEntity *first_mover = table->first_mover;
    const Vec3 size = box_size(first_mover->of_samples.bounds);
    Engine engine = ENGINE_GLTF;
    const char *reason = "y is up, and a left-handed game such as Unity's is mirrored";
    if (table->is_headset) {
        engine = guess_headset_axes(table);
        reason = "as is likeliest for this headset";
    } else if (!first_mover->group->columns[ROLE_Z] ||
               (size.z > 0 && size.z < fmin(size.x, size.y) / 5)) {
        engine = ENGINE_ROS;
        reason = "z is up, as it varies least";
    } else if (!first_mover->of_samples.bends && first_mover->group->rotation_role == ROLE_COUNT &&
               table->movers.count == 1 && size.y <= fmax(size.x, size.z) / 2) {
        return engine;
    }
    table_warn(table, "the axes are not written; they were taken to be %s: %s. --axes settles it",
               choice_name(ENGINE_NAMES, engine).text, reason);
    return engine;
}

static LengthUnit guess_length_unit(Table *table) {
    if (table->mapping.geo_unit == GEO_E7 && table->first_mover->group->columns[ROLE_ALTITUDE]) {
        table_warn(table,
                   "the altitude has no unit; it was taken to be %s, as in MAVLink. --length-unit "
                   "settles it",
                   "mm");
        return table->stated.length_unit = LENGTH_MM;
    }
    const Engine axes = table->mapping.axes;
    const double height =
        engine_convert_direction(axes, box_centre(table->first_mover->of_samples.bounds)).y;
    if (!table->is_headset || engine_length_unit(axes) != LENGTH_M || height <= 40)
        return engine_length_unit(axes);
    table_warn(table,
               "lengths have no unit; as the head is %.0f high, it was taken to be %s. "
               "--length-unit settles it",
               height, height > 400 ? "mm" : "cm");
    return height > 400 ? LENGTH_MM : LENGTH_CM;
}

// The mean cosine between the way that the first mover faces and the way that it goes, by distance;
// or NAN if it has no rotation, or hardly goes anywhere.
static double alignment(const Table *table) {
    const Spool *samples = table->first_mover->samples;
    const ColumnRole turn = table->first_mover->group->rotation_role;
    SpoolReader reader = {.spool = samples};
    Box bounds = BOX_EMPTY;
    double along = 0, travelled = 0;
    for (size_t i = 0; turn != ROLE_COUNT && i + 1 < samples->count;
         i += samples->count / PROBES + 1) {
        const double *sample = spool_read(&reader, i);
        const Vec3 from = sample_position(table, sample);
        const Vec3 front = quat_rotate(sample_rotation(table, turn, sample), (Vec3){0, 0, 1});
        const Vec3 to = sample_position(table, spool_read(&reader, i + 1));
        along += vec_dot(vec_sub(to, from), front);
        travelled += vec_distance(to, from);
        bounds = rt_box_union(bounds, rt_box_union((Box){from, from}, (Box){to, to}));
    }
    free(reader.page);
    return vec_length(box_size(bounds)) > 10 ? along / travelled : NAN;
}

// Small angles may be in either unit. The way that it goes decides, if it can.
static void guess_angle_unit(Table *table) {
    ImportMapping *mapping = &table->mapping;
    double largest = 0;
    EACH (mover, table->movers)
        largest = fmax(largest, mover->of_samples.largest_angle);
    mapping->angle_unit = ANGLE_DEG;
    if (largest == 0 || largest > 2 * PI + 0.01 || mapping->axes == ENGINE_UNITY ||
        mapping->axes == ENGINE_UNREAL || mapping->axes == ENGINE_SOURCE)
        return;
    const double in_degrees = alignment(table);
    mapping->angle_unit = ANGLE_RAD;
    const double gain = alignment(table) - in_degrees;
    if (gain < -0.01 || (!(gain > 0.01) && (table->is_on_globe || largest == round(largest))))
        mapping->angle_unit = ANGLE_DEG;
    table_warn(table,
               "angles have no unit, and none is over %.3g; they were taken to be %s. --angle-unit "
               "settles it",
               largest, mapping->angle_unit == ANGLE_DEG ? "degrees" : "radians");
}

// A car goes the way that it points, and so does whatever has only a receiver's course. If it is
// not seen to, its angles follow some other rule.
static FacingMode guess_facing(const Table *table) {
    const TablePoseColumns *group = table->first_mover->group;
    // A drone may fly sideways. A receiver that measures no yaw writes zeroes under that title.
    const bool has_own_yaw = group->columns[ROLE_YAW] &&
                             mentions(group->columns[ROLE_YAW]->key, "yaw") &&
                             table->first_mover->of_samples.largest_angle > 0;
    const bool has_only_course = table->is_on_globe && group->rotation_role == ROLE_YAW &&
                                 !group->columns[ROLE_PITCH] && !has_own_yaw;
    if ((table->stated.axes && !has_only_course) || !(alignment(table) < 0.5))
        return FACING_AUTO;
    const bool faces_motion = has_only_course || table_has_car_controls(table);
    table_warn(table,
               "as it was read, \"%s\" does not face the way that it goes%s. --facing settles it",
               table->first_mover->name, faces_motion ? ", so its rotation was left out" : "");
    return faces_motion ? FACING_MOTION : FACING_RECORDED;
}

bool table_settle_units(Table *table) {
    ImportMapping *mapping = &table->mapping;
    measure_samples(table);
    if (!table->first_mover)
        return rt_fail(table->report, "no row has a position");
    settle_time(table);
    if (table->is_on_globe && table->given->axes && table->given->axes != ENGINE_NED)
        table_warn(table, "%s changes nothing, as its places are on the globe", "--axes");
    if (table->is_on_globe)
        mapping->axes = table->stated.axes = ENGINE_NED;
    if (!mapping->axes)
        mapping->axes = guess_axes(table);
    bool has_angles = false;
    EACH (group, table->groups)
        has_angles |= role_width(group->rotation_role) == 3 && mapping->facing != FACING_MOTION;
    if (has_angles && !mapping->euler)
        mapping->euler = engine_euler_order(mapping->axes);
    if (!mapping->length_unit)
        mapping->length_unit = guess_length_unit(table);
    if (table->is_on_globe && !table_flatten(table))
        return false;
    if (has_angles && !mapping->angle_unit)
        guess_angle_unit(table);
    if (!mapping->facing)
        mapping->facing = guess_facing(table);
    return true;
}
