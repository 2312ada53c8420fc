// Turns samples into poses in Retake's axes and units, by the rules for repeated times, gaps,
// teleports and bad fixes; and checks that their speeds make sense.
#include "import/conventions.h"
#include "import/table/table.h"
#include "import/teleport.h"

enum { WINDOW = 256 };                             // poses that are judged together
static const double LEAST_GAP = 2, GAP_STEPS = 10; // seconds; usual steps

double table_seconds(const Table *table, double time) {
    // A spreadsheet's days are good to a millisecond, and a count from 1970 to a microsecond.
    const double steps = table->mapping.time_unit == TIME_DAYS                ? 1e3
                         : fabs(table->start) * table->seconds_per_unit > 1e4 ? 1e6
                                                                              : 1e9;
    return round_to_decimals((time - table->start) * table->seconds_per_unit, steps);
}

Vec3 sample_position(const Table *table, const double *sample) {
    Vec3 place = vec_load(sample + SAMPLE_POSITION);
    if (!table->is_on_globe) {
        place = engine_convert_direction(table->mapping.axes, place);
        if (table->mapping.length_unit == LENGTH_M)
            return place;
        place = vec_scale(place, length_unit_metres(table->mapping.length_unit));
    }
    return (Vec3){round_to_decimals(place.x, 1e7), round_to_decimals(place.y, 1e7),
                  round_to_decimals(place.z, 1e7)};
}

Quat sample_rotation(const Table *table, ColumnRole turn, const double *sample) {
    const ImportMapping *mapping = &table->mapping;
    Quat rotation;
    if (turn == ROLE_QX) {
        rotation = quat_normalize(quat_load(sample + SAMPLE_ROTATION));
    } else {
        double angles[3];
        for (int i = 0; i < 3; i++)
            angles[turn == ROLE_YAW ? engine_yaw_pitch_roll_axes(mapping->axes)[i] : i] =
                sample[SAMPLE_ROTATION + i];
        const double radians = mapping->angle_unit == ANGLE_RAD ? 1 : RADIANS_PER_DEGREE;
        rotation = engine_quat_from_euler(mapping->axes, mapping->euler,
                                          vec_scale(vec_load(angles), radians));
    }
    rotation = engine_convert_rotation(mapping->axes, rotation);
    return table->is_on_globe ? quat_mul((Quat){0, 1, 0, 0}, rotation) : rotation; // north is -Z
}

static TeleportRule teleport_rule(const Table *table) {
    static const StepLimit on_globe = {.distance = 20, .speed = 40}; // beyond a receiver's noise
    if (table->given->jump > 0)
        return (TeleportRule){.limit.distance = table->given->jump};
    if (table->is_on_globe)
        return (TeleportRule){.limit = on_globe, .edge_limit = on_globe, .ratio = 20};
    return (TeleportRule){
        .limit.distance = 3, .edge_limit = {.distance = 10, .speed = 200}, .ratio = 20};
}

// Passes on the poses of a window from `first` up to `end`.
static void judge_poses(Table *table, TableEntity *mover, RowSpan window, size_t first,
                        size_t end) {
    const TeleportRule rule = teleport_rule(table);
    for (size_t i = first; i < end; i++) {
        double *pose = (double *)rows_at(window, i), time = pose[KEY_TIME];
        const bool is_gap = i && time - rows_at(window, i - 1)[KEY_TIME] > mover->gap;
        const bool is_jump =
            path_teleports_to(&rule, window, i) && !path_has_outlier_at(&rule, window, i - 1);
        if (is_jump && path_has_outlier_at(&rule, window, i)) {
            table_fault(table, FAULT_OUTLIER, "\"%s\" is far off for one row at %g s", mover->name,
                        time);
            continue;
        }
        if (is_gap && !(table->given->gap > 0))
            table_fault(table, FAULT_GAP, "\"%s\" has a gap in its rows before %g s", mover->name,
                        time);
        else if (is_jump && !is_gap && !(table->given->jump > 0))
            table_fault(table, FAULT_TELEPORT, "\"%s\" jumps at %g s", mover->name, time);
        pose[KEY_TELEPORTS] = is_gap || is_jump;
        spool_append(mover->poses, pose);
    }
}

void table_make_poses(Table *table, TableEntity *mover) {
    double window[WINDOW * KEY_MAX_WIDTH];
    const ColumnRole turn =
        table->mapping.facing == FACING_MOTION ? ROLE_COUNT : mover->group->rotation_role;
    const size_t width = turn == ROLE_COUNT ? KEY_ROTATION : KEY_MAX_WIDTH;
    mover->poses = spool_pool_add(&table->spooler, width);
    mover->gap =
        table->mapping.gap > 0
            ? table->mapping.gap
            : fmax(LEAST_GAP, GAP_STEPS * mover->of_samples.step * table->seconds_per_unit);
    SpoolReader reader = {.spool = mover->samples};
    RowSpan rows = {.first = window, .width = width};
    size_t judged = 0;
    for (size_t i = 0; i < mover->samples->count; i++) {
        const double *sample = spool_read(&reader, i);
        const double time =
            table->is_on_globe ? sample[SAMPLE_TIME] : table_seconds(table, sample[SAMPLE_TIME]);
        if (rows.count && rows_at(rows, rows.count - 1)[KEY_TIME] == time) {
            table_fault(table, FAULT_REPEAT, "\"%s\" has two rows at %g s", mover->name, time);
            rows.count--;
        }
        double *pose = window + width * rows.count++;
        pose[KEY_TIME] = time;
        vec_store(sample_position(table, sample), pose + KEY_POSITION);
        if (turn != ROLE_COUNT) {
            Quat rotation = sample_rotation(table, turn, sample);
            if (mover->north_angles)
                rotation = quat_mul(rt_quat_from_rotation_vector(
                                        (Vec3){0, -mover->north_angles[i] * RADIANS_PER_DEGREE, 0}),
                                    rotation);
            quat_store(rotation, pose + KEY_ROTATION);
        }
        if (rows.count == WINDOW) { // it keeps a margin on both sides of the next
            judge_poses(table, mover, rows, judged, WINDOW - TELEPORT_MARGIN_ROWS - 1);
            judged = TELEPORT_MARGIN_ROWS;
            rows.count = 2 * TELEPORT_MARGIN_ROWS + 1;
            memmove(window, rows_at(rows, WINDOW - rows.count),
                    rows.count * width * sizeof *window);
        }
    }
    judge_poses(table, mover, rows, judged, rows.count);
    free(reader.page);
    mover->of_poses = statistics_of(mover->poses);
}

// Offers the nearest units that would bring the speed within the limit.
static bool fail_on_speed(const Table *table, const TableEntity *mover, double limit) {
    const TimeUnit time = table->mapping.time_unit;
    const LengthUnit length = table->mapping.length_unit;
    const double excess = mover->of_poses.speed / limit;
    char cures[2][64] = {"", ""};
    for (TimeUnit unit = TIME_S; time <= TIME_NS && pow(1000, (int)time - (int)unit) > excess;
         unit++)
        snprintf(cures[0], sizeof *cures, "if the time is wrong, try --time-unit %s; ",
                 choice_name(TIME_UNIT_NAMES, unit).text);
    for (LengthUnit unit = LENGTH_MM;
         !table->is_on_globe && unit >= LENGTH_M &&
         length_unit_metres(length) / length_unit_metres(unit) > excess;
         unit--)
        snprintf(cures[1], sizeof *cures, "if lengths are wrong, try --length-unit %s; ",
                 choice_name(LENGTH_UNIT_NAMES, unit).text);
    return rt_fail(table->report,
                   "\"%s\" moves at %.3g km/s for most of its %.3g s: %s%sif it does go so fast, "
                   "give --time-unit %s --length-unit %s",
                   mover->name, mover->of_poses.speed / 1000, table_seconds(table, table->end),
                   cures[0], cures[1], choice_name(TIME_UNIT_NAMES, time).text,
                   choice_name(LENGTH_UNIT_NAMES, length).text);
}

bool table_check_speed(const Table *table, const TableEntity *mover) {
    enum { OF_AIRCRAFT = 45, OF_PEOPLE = 100, OF_SOUND = 340, OF_ORBITS = 9000 }; // metres a second
    const double speed = mover->poses->count > 2 ? mover->of_poses.speed : 0;
    const double limit =
        mover->stand_in && rank_among("person|head|hand", mover->stand_in) ? OF_PEOPLE : OF_ORBITS;
    if (speed > limit && !(table->given->time_unit && table->given->length_unit))
        return fail_on_speed(table, mover, limit);
    if (mover != table->first_mover || table->stated.length_unit)
        return true;
    if (!table->is_on_globe && speed > OF_SOUND)
        table_warn(table,
                   "lengths have no unit, and as they were taken \"%s\" moves at %.0f m/s. "
                   "--length-unit settles it",
                   mover->name, speed);
    const bool is_scaled_down = !table->given->axes && table->mapping.length_unit != LENGTH_M;
    const bool is_flat = !table->is_on_globe && !mover->group->columns[ROLE_Z];
    if (!table->is_on_globe && !table->is_headset && speed > 0 &&
        speed < (is_scaled_down ? 0.2
                 : is_flat      ? 0.002
                                : 0))
        table_warn(
            table,
            "lengths have no unit, and as %s \"%s\" moves at only %.2g m/s. --length-unit settles "
            "it%s",
            choice_name(LENGTH_UNIT_NAMES, table->mapping.length_unit).text, mover->name, speed,
            is_flat ? "; if they are degrees, --column longitude=NAME --column latitude=NAME" : "");
    if (mover->group->columns[ROLE_ALTITUDE] && mover->of_poses.top_speed > OF_AIRCRAFT)
        table_warn(table,
                   "\"%s\" has no unit; it was taken to be m, though aircraft often log ft. "
                   "--length-unit settles it",
                   mover->group->columns[ROLE_ALTITUDE]->title);
    return true;
}
