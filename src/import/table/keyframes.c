// Turns samples into keyframes in Retake's axes and units, by the rules for repeated times, gaps,
// teleports and outliers; and checks that the resulting speeds make sense.
#include "import/conventions.h"
#include "import/table/table.h"
#include "import/teleport.h"

// Teleports are found in a sliding window of keyframes, so that a table need not fit in memory.
enum { WINDOW_ROWS = 256 };

// ---- Conversions

double table_seconds(const Table *table, double time) {
    // The result is rounded to the precision of the table's numbers. A spreadsheet's days are good
    // to a millisecond, and a count from 1970 to a microsecond.
    static const double LARGE_START_SECONDS = 1e4;
    double steps_per_second = 1e9;
    if (table->mapping.time_unit == TIME_DAYS)
        steps_per_second = 1e3;
    else if (fabs(table->start_time) * table->seconds_per_time_unit > LARGE_START_SECONDS)
        steps_per_second = 1e6;
    return round_to_decimals((time - table->start_time) * table->seconds_per_time_unit,
                             steps_per_second);
}

Vec3 sample_position(const Table *table, const double *sample) {
    static const double STEPS_PER_METRE = 1e7;
    Vec3 position = vec_load(sample + SAMPLE_POSITION);
    if (!table->is_geographic) {
        position = engine_convert_direction(table->mapping.axes, position);
        if (table->mapping.length_unit == LENGTH_M) // the numbers are still exactly the table's
            return position;
        position = vec_scale(position, length_unit_metres(table->mapping.length_unit));
    }
    return (Vec3){round_to_decimals(position.x, STEPS_PER_METRE),
                  round_to_decimals(position.y, STEPS_PER_METRE),
                  round_to_decimals(position.z, STEPS_PER_METRE)};
}

// The result is still in the table's own axes.
static Quat rotation_from_angles(const ImportMapping *mapping, ColumnRole rotation_role,
                                 const double recorded_angles[3]) {
    double angles[3];
    for (int i = 0; i < 3; i++) {
        const int axis =
            rotation_role == ROLE_YAW ? engine_yaw_pitch_roll_axes(mapping->axes)[i] : i;
        angles[axis] = recorded_angles[i];
    }
    const double radians_per_unit = mapping->angle_unit == ANGLE_RAD ? 1 : RADIANS_PER_DEGREE;
    return engine_quat_from_euler(mapping->axes, mapping->euler,
                                  vec_scale(vec_load(angles), radians_per_unit));
}

Quat sample_rotation(const Table *table, ColumnRole rotation_role, const double *sample) {
    const ImportMapping *mapping = &table->mapping;
    const Quat recorded =
        rotation_role == ROLE_QX
            ? quat_normalize(quat_load(sample + SAMPLE_ROTATION))
            : rotation_from_angles(mapping, rotation_role, sample + SAMPLE_ROTATION);
    const Quat rotation = engine_convert_rotation(mapping->axes, recorded);
    const Quat half_turn = {.y = 1}; // the projection puts north at -Z
    return table->is_geographic ? quat_mul(half_turn, rotation) : rotation;
}

// ---- Keyframes

static TeleportRule teleport_rule(const Table *table) {
    static const StepLimit beyond_gps_noise = {.distance = 20, .speed = 40};
    if (table->user_mapping->teleport_metres > 0)
        return (TeleportRule){.limit.distance = table->user_mapping->teleport_metres};
    if (table->is_geographic)
        return (TeleportRule){
            .limit = beyond_gps_noise, .edge_limit = beyond_gps_noise, .ratio = 20};
    return (TeleportRule){
        .limit.distance = 3, .edge_limit = {.distance = 10, .speed = 200}, .ratio = 20};
}

typedef struct {
    double numbers[WINDOW_ROWS * KEYFRAME_MAX_WIDTH];
    size_t width, count;
    size_t first_pending; // the rows before it are in the spool, and are kept as context
} KeyframeWindow;

static double *window_row(KeyframeWindow *window, size_t index) {
    return window->numbers + index * window->width;
}

// Adds the window's pending rows before `end` to the entity's keyframes. Gaps and jumps become
// teleports, and outliers are left out.
static void flush_window(Table *table, TableEntity *entity, KeyframeWindow *window, size_t end) {
    const TeleportRule rule = teleport_rule(table);
    const RowSpan path = {.first = window->numbers, .count = window->count, .width = window->width};
    for (size_t i = window->first_pending; i < end; i++) {
        double *keyframe = window_row(window, i);
        const double time = keyframe[KEYFRAME_TIME];
        const bool is_gap =
            i > 0 && time - rows_at(path, i - 1)[KEYFRAME_TIME] > entity->max_gap_seconds;
        const bool is_jump =
            path_teleports_to(&rule, path, i) && !path_has_outlier_at(&rule, path, i - 1);
        if (is_jump && path_has_outlier_at(&rule, path, i)) {
            table_add_fault(table, FAULT_OUTLIER, "\"%s\" is far off for one row at %g s",
                            entity->name, time);
            continue;
        }
        if (is_gap && !(table->user_mapping->max_gap_seconds > 0))
            table_add_fault(table, FAULT_GAP, "\"%s\" has a gap in its rows before %g s",
                            entity->name, time);
        else if (is_jump && !is_gap && !(table->user_mapping->teleport_metres > 0))
            table_add_fault(table, FAULT_TELEPORT, "\"%s\" jumps at %g s", entity->name, time);
        keyframe[KEYFRAME_TELEPORTS] = is_gap || is_jump;
        spool_append(entity->keyframes, keyframe);
    }
}

// Flushes a full window, and keeps a margin on both sides of its next pending row.
static void slide_window(Table *table, TableEntity *entity, KeyframeWindow *window) {
    flush_window(table, entity, window, WINDOW_ROWS - TELEPORT_MARGIN_ROWS - 1);
    window->first_pending = TELEPORT_MARGIN_ROWS;
    window->count = 2 * TELEPORT_MARGIN_ROWS + 1;
    memmove(window->numbers, window_row(window, WINDOW_ROWS - window->count),
            window->count * window->width * sizeof(double));
}

static double max_gap_seconds(const Table *table, const TableEntity *entity) {
    static const double MIN_SECONDS = 2, MAX_GAP_IN_STEPS = 10;
    if (table->mapping.max_gap_seconds > 0)
        return table->mapping.max_gap_seconds;
    return fmax(MIN_SECONDS, MAX_GAP_IN_STEPS * entity->sample_statistics.median_time_step *
                                 table->seconds_per_time_unit);
}

// A geographic heading is from true north, whose direction varies over the projected world.
static Quat keyframe_rotation(const Table *table, const TableEntity *entity, size_t index,
                              const double *sample) {
    const Quat rotation = sample_rotation(table, entity->group->rotation_role, sample);
    if (!entity->north_degrees)
        return rotation;
    const Vec3 to_north = {0, -entity->north_degrees[index] * RADIANS_PER_DEGREE, 0};
    return quat_mul(rt_quat_from_rotation_vector(to_north), rotation);
}

void table_make_keyframes(Table *table, TableEntity *entity) {
    const bool has_rotation =
        entity->group->rotation_role != NO_ROLE && table->mapping.facing != FACING_MOTION;
    KeyframeWindow window; // its numbers are not cleared, since a table may have many entities
    window.width = has_rotation ? KEYFRAME_MAX_WIDTH : KEYFRAME_ROTATION;
    window.count = 0;
    window.first_pending = 0;
    entity->keyframes = spool_pool_add(&table->spool_pool, window.width);
    entity->max_gap_seconds = max_gap_seconds(table, entity);
    SpoolReader reader = {.spool = entity->samples};
    for (size_t i = 0; i < entity->samples->count; i++) {
        const double *sample = spool_read(&reader, i);
        const double time =
            table->is_geographic ? sample[SAMPLE_TIME] : table_seconds(table, sample[SAMPLE_TIME]);
        if (window.count && window_row(&window, window.count - 1)[KEYFRAME_TIME] == time) {
            table_add_fault(table, FAULT_REPEATED_TIME, "\"%s\" has two rows at %g s", entity->name,
                            time);
            window.count--;
        }
        double *keyframe = window_row(&window, window.count);
        window.count++;
        keyframe[KEYFRAME_TIME] = time;
        vec_store(sample_position(table, sample), keyframe + KEYFRAME_POSITION);
        if (has_rotation)
            quat_store(keyframe_rotation(table, entity, i, sample), keyframe + KEYFRAME_ROTATION);
        if (window.count == WINDOW_ROWS)
            slide_window(table, entity, &window);
    }
    flush_window(table, entity, &window, window.count);
    spool_reader_free(&reader);
    entity->keyframe_statistics = motion_statistics(entity->keyframes);
}

// ---- Speeds, in metres a second

// The nearest longer unit of time that would slow an entity by over `factor`, or TIME_AUTO. The
// units from TIME_S to TIME_NS are in order, each a thousandth of the one before.
static TimeUnit slower_time_unit(TimeUnit current, double factor) {
    if (current > TIME_NS)
        return TIME_AUTO;
    for (TimeUnit unit = current; unit >= TIME_S; unit--) {
        if (pow(1000, (int)current - (int)unit) > factor)
            return unit;
    }
    return TIME_AUTO;
}

// The longest of m, cm and mm that would slow an entity by over `factor`, or LENGTH_AUTO.
static LengthUnit slower_length_unit(LengthUnit current, double factor) {
    for (LengthUnit unit = LENGTH_M; unit <= LENGTH_MM; unit++) {
        if (length_unit_metres(current) / length_unit_metres(unit) > factor)
            return unit;
    }
    return LENGTH_AUTO;
}

// Offers the nearest units that would bring the speed within the limit.
static bool fail_on_speed(const Table *table, const TableEntity *entity, double max_speed) {
    const ImportMapping *mapping = &table->mapping;
    const double speed = entity->keyframe_statistics.median_speed;
    const TimeUnit time_unit = slower_time_unit(mapping->time_unit, speed / max_speed);
    const LengthUnit length_unit = slower_length_unit(mapping->length_unit, speed / max_speed);
    char time_advice[64] = "";
    char length_advice[64] = "";
    if (time_unit)
        snprintf(time_advice, sizeof time_advice, "if the time is wrong, try --time-unit %s; ",
                 time_unit_names[time_unit]);
    if (length_unit && !table->is_geographic)
        snprintf(length_advice, sizeof length_advice,
                 "if lengths are wrong, try --length-unit %s; ", length_unit_names[length_unit]);
    return rt_fail(table->report,
                   "\"%s\" moves at %.3g km/s for most of its %.3g s: %s%sif it does go so fast, "
                   "give --time-unit %s --length-unit %s",
                   entity->name, speed / 1000, table_seconds(table, table->end_time), time_advice,
                   length_advice, time_unit_names[mapping->time_unit],
                   length_unit_names[mapping->length_unit]);
}

// Warns if a speed suggests that the assumed unit of length is wrong.
static void warn_of_odd_speed(const Table *table, const TableEntity *entity, double speed) {
    static const double SPEED_OF_SOUND = 340;
    static const double MIN_SCALED_SPEED = 0.2; // after a guessed engine's small unit was applied
    static const double MIN_2D_SPEED = 0.002;   // below it, x and y may be degrees
    if (speed > SPEED_OF_SOUND)
        table_warn(table,
                   "lengths have no unit, and as they were taken \"%s\" moves at %.0f m/s. "
                   "--length-unit settles it",
                   entity->name, speed);
    const bool is_scaled = !table->user_mapping->axes && table->mapping.length_unit != LENGTH_M;
    const bool is_2d = !entity->group->columns[ROLE_Z];
    const bool is_too_slow =
        (is_scaled && speed < MIN_SCALED_SPEED) || (is_2d && speed < MIN_2D_SPEED);
    if (is_too_slow && speed > 0 && !table->is_headset)
        table_warn(
            table,
            "lengths have no unit, and as %s \"%s\" moves at only %.2g m/s. --length-unit settles "
            "it%s",
            length_unit_names[table->mapping.length_unit], entity->name, speed,
            is_2d ? "; if they are degrees, --column longitude=NAME --column latitude=NAME" : "");
}

bool table_check_speed(const Table *table, const TableEntity *entity) {
    static const double MAX_HUMAN_SPEED = 100, ORBITAL_SPEED = 9000, MIN_AIRCRAFT_SPEED = 45;
    const MotionStatistics *statistics = &entity->keyframe_statistics;
    const double speed = entity->keyframes->count > 2 ? statistics->median_speed : 0;
    const bool is_human = entity->stand_in == STAND_IN_PERSON ||
                          entity->stand_in == STAND_IN_HEAD || entity->stand_in == STAND_IN_HAND;
    const double max_speed = is_human ? MAX_HUMAN_SPEED : ORBITAL_SPEED;
    const bool user_gives_units =
        table->user_mapping->time_unit && table->user_mapping->length_unit;
    if (speed > max_speed && !user_gives_units)
        return fail_on_speed(table, entity, max_speed);
    if (entity != table->primary_entity || table->stated_mapping.length_unit)
        return true;
    if (!table->is_geographic)
        warn_of_odd_speed(table, entity, speed);
    const TableColumn *altitude = entity->group->columns[ROLE_ALTITUDE];
    if (altitude && statistics->high_speed > MIN_AIRCRAFT_SPEED)
        table_warn(table,
                   "\"%s\" has no unit; it was taken to be m, though aircraft often log ft. "
                   "--length-unit settles it",
                   altitude->title);
    return true;
}
