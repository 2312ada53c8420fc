// Settles a table's units and axes: by the mapping, else its titles, else the logger that it is
// known to be from, else its numbers. What only the numbers suggest is a guess, and is warned of.
#include <string.h>

#include "base/choice.h"
#include "import/conventions.h"
#include "import/table/table.h"

typedef struct {
    Table *table;
    Units *units;
    const Mover *lead;
    ColumnRole turn;
    Report *report;
} Judging;

#define GUESS(judging, format, ...)                                                                \
    rt_warn((judging)->report, "%s: " format, (judging)->table->source->path, __VA_ARGS__)

static const ColumnTitle *title_for(const Judging *judging, ColumnRole role) {
    static const ColumnTitle none = {""};
    int column = role == ROLES ? -1 : judging->lead->group->columns[role];
    return column < 0 ? &none : &judging->table->heading.columns.titles.items[column];
}

static TimeUnit written_time_unit(const ColumnTitle *title) {
    static const char *const names[] = {[TIME_S] = "s|sec|secs|second|seconds",
                                        [TIME_MS] = "ms|msec|millis|millisecond|milliseconds",
                                        [TIME_US] =
                                            "us|\u00b5s|usec|micros|microsecond|microseconds",
                                        [TIME_NS] = "ns|nsec|nanos|nanosecond|nanoseconds"};
    const char *stem = strstr(title->key, "stamp")  ? strstr(title->key, "stamp") + 5
                       : strstr(title->key, "time") ? strstr(title->key, "time") + 4
                                                    : title->key;
    for (TimeUnit unit = TIME_S; unit <= TIME_NS; unit++) {
        if (rt_choice_place(names[unit], title->unit) >= 0 ||
            (strlen(stem) > 1 && rt_choice_place(names[unit], stem) >= 0))
            return unit;
    }
    return title_counts_ticks(title) ? TIME_TICKS : TIME_AUTO;
}

// A count from 1970 gives its unit away. Otherwise rows come several times a second, and only a
// logger of places on the globe is as slow as once in some seconds.
static TimeUnit judge_time_unit(const Judging *judging) {
    double start = judging->table->start, step = judging->lead->usual_step;
    for (TimeUnit unit = TIME_S; unit <= TIME_NS; unit++) {
        double seconds = start / pow(1000, unit - TIME_S);
        if (seconds > 9e8 && seconds < 4e9 && step / pow(1000, unit - TIME_S) < 600)
            return unit;
    }
    TimeUnit unit = step < (judging->units->is_on_globe ? 61 : 6) ? TIME_S
                    : step < 3000                                 ? TIME_MS
                    : step < 3e6                                  ? TIME_US
                                                                  : TIME_NS;
    char name[8];
    rt_choice_name(TIME_UNIT_NAMES, unit, name, sizeof name);
    if (unit == TIME_S)
        judging->units->assumed |= ASSUMED_TIME;
    else
        GUESS(judging,
              "the time has no unit; as rows are %g apart, it was taken to be %s. --time-unit "
              "settles it",
              step, name);
    return unit;
}

static void settle_time(const Judging *judging, const Units *known) {
    const Table *table = judging->table;
    const Mapping *mapping = table->mapping;
    Units *units = judging->units;
    TimeUnit written =
        written_time_unit(&table->heading.columns.titles.items[table->heading.columns.time]);
    units->time_unit = table->has_clock     ? TIME_S
                       : mapping->time_unit ? mapping->time_unit
                       : mapping->rate > 0 && (!written || written == TIME_TICKS) ? TIME_TICKS
                       : written                                                  ? written
                       : known->time_unit                                         ? known->time_unit
                                          : judge_time_unit(judging);
    units->rate = mapping->rate > 0 ? mapping->rate : known->rate > 0 ? known->rate : 60;
    if (units->time_unit == TIME_TICKS && !(mapping->rate > 0) && known->rate == 0)
        GUESS(judging,
              "the time counts ticks or frames, at a rate that is not written; it was taken to be "
              "%g a second. --rate settles it",
              units->rate);
    units->seconds = units->time_unit == TIME_TICKS ? 1 / units->rate
                                                    : pow(1000, -(int)(units->time_unit - TIME_S));
}

// The mean cosine between the way that the lead faces and the way that it goes, by distance; or NAN
// if it hardly goes anywhere.
static double alignment(const Judging *judging, const Units *units) {
    enum { PROBES = 500 };
    const Spool *samples = judging->lead->samples;
    SpoolReader reader = {samples};
    double along = 0, travelled = 0;
    for (size_t i = 0; judging->turn != ROLES && i + 1 < samples->count;
         i += samples->count / PROBES + 1) {
        const double *sample = spool_read(&reader, i);
        Vec3 from = sample_place(units, sample),
             front = quat_rotate(sample_turn(units, judging->turn, sample), (Vec3){0, 0, 1});
        Vec3 step = vec_sub(sample_place(units, spool_read(&reader, i + 1)), from);
        along += vec_dot(step, front);
        travelled += vec_length(step);
    }
    free(reader.page);
    return travelled > 0 &&
                   vec_length(box_size(judging->lead->reach)) * metres_in(units->length_unit) > 10
               ? along / travelled
               : NAN;
}

// Hands are mostly in front of the head, which tells Unity's front from OpenXR's.
static Engine judge_headset(const Judging *judging) {
    const Table *table = judging->table;
    Vec3 middle = box_centre(judging->lead->reach);
    if (fabs(middle.z) > 2 * fabs(middle.y) && fabs(middle.z) > 50 &&
        box_size(judging->lead->reach).z < box_size(judging->lead->reach).y)
        return ENGINE_UNREAL;
    const Mover *hand = table->heading.columns.groups.count > 1 ? judging->lead + 1 : NULL;
    if (!hand || judging->lead != table->actors.items->movers || judging->turn != ROLE_QX ||
        hand->samples->count != judging->lead->samples->count)
        return ENGINE_UNITY;
    SpoolReader heads = {judging->lead->samples}, hands = {hand->samples};
    double ahead = 0;
    for (size_t i = 0; i < hand->samples->count; i += hand->samples->count / 500 + 1) {
        const double *head = spool_read(&heads, i);
        ahead += quat_rotate(quat_inverse(quat_unit(quat_load(head + SAMPLE_TURN))),
                             vec_sub(vec_load(spool_read(&hands, i) + SAMPLE_PLACE),
                                     vec_load(head + SAMPLE_PLACE)))
                     .z;
    }
    free(heads.page);
    free(hands.page);
    return ahead < 0 ? ENGINE_OPENXR : ENGINE_UNITY;
}

// Nothing in a table says whether its axes are left-handed.
static Engine judge_axes(const Judging *judging) {
    const int *columns = judging->lead->group->columns;
    Vec3 size = box_size(judging->lead->reach);
    if (judging->units->kind == KIND_OF_HEADSET) {
        Engine engine = judge_headset(judging);
        GUESS(judging,
              "the axes are not written; for this headset they were taken to be %s. --axes settles "
              "it",
              engine == ENGINE_UNITY    ? "unity"
              : engine == ENGINE_UNREAL ? "unreal"
                                        : "openxr");
        return engine;
    }
    if (columns[ROLE_Z] < 0 || (size.z > 0 && size.z < fmin(size.x, size.y) / 5)) {
        GUESS(judging,
              "the axes are not written; as z %s, it was taken to be up, as for ros. --axes "
              "settles it",
              columns[ROLE_Z] < 0 ? "is missing" : "varies least");
        return ENGINE_ROS;
    }
    if (size.z == 0 && fmin(size.x, size.y) > fmax(size.x, size.y) / 2)
        GUESS(judging,
              "\"%s\" never changes, and y was taken to be up, as in a side-on game. --axes "
              "settles it",
              title_for(judging, ROLE_Z)->text);
    judging->units->assumed |= ASSUMED_AXES;
    return ENGINE_GLTF;
}

static LengthUnit written_length_unit(const ColumnTitle *title) {
    static const char *const names[] = {[LENGTH_M] = "m|meter|meters|metre|metres",
                                        [LENGTH_CM] = "cm",
                                        [LENGTH_MM] = "mm",
                                        [LENGTH_KM] = "km",
                                        [LENGTH_IN] = "in|inch|inches",
                                        [LENGTH_FT] = "ft|foot|feet"};
    for (LengthUnit unit = LENGTH_M; unit <= LENGTH_FT; unit++) {
        if (rt_choice_place(names[unit], title->unit) >= 0)
            return unit;
    }
    return LENGTH_AUTO;
}

static void settle_length(const Judging *judging, const Units *known) {
    Units *units = judging->units;
    LengthUnit given = judging->table->mapping->length_unit,
               written = written_length_unit(
                   title_for(judging, units->is_on_globe ? ROLE_ALTITUDE : ROLE_X));
    units->length_unit = given                ? given
                         : written            ? written
                         : known->length_unit ? known->length_unit
                                              : engine_length_unit(units->axes);
    if (given || written || known->length_unit)
        return;
    double height = engine_direction(units->axes, box_centre(judging->lead->reach)).y;
    if (units->kind == KIND_OF_HEADSET && units->length_unit == LENGTH_M && height > 40) {
        units->length_unit = height > 400 ? LENGTH_MM : LENGTH_CM;
        GUESS(judging,
              "lengths have no unit; as the head is %.0f high, it was taken to be %s. "
              "--length-unit settles it",
              height, height > 400 ? "mm" : "cm");
    } else if (units->assumed & ASSUMED_AXES || units->is_on_globe) {
        units->assumed |= ASSUMED_LENGTH;
    }
}

// Small angles may be in either unit. The way that it goes decides, if it can.
static void settle_angles(const Judging *judging, const Units *known) {
    Units *units = judging->units;
    const char *unit = title_for(judging, judging->turn)->unit,
               *key = title_for(judging, judging->turn)->key;
    AngleUnit given = judging->table->mapping->angle_unit,
              written = strstr(unit, "deg") || strstr(unit, "\xb0") || strstr(key, "deg")
                            ? ANGLE_DEG
                        : strstr(unit, "rad") || strstr(key, "rad") ? ANGLE_RAD
                                                                    : ANGLE_AUTO;
    bool is_in_degrees =
        units->axes == ENGINE_UNITY || units->axes == ENGINE_UNREAL || units->axes == ENGINE_SOURCE;
    units->angle_unit = given               ? given
                        : written           ? written
                        : known->angle_unit ? known->angle_unit
                                            : ANGLE_DEG;
    double largest = 0;
    EACH_MOVER (mover, judging->table)
        largest = fmax(largest, mover->largest_angle);
    if (given || written || known->angle_unit || is_in_degrees || largest == 0 ||
        largest > 2 * PI + 0.01)
        return;
    Units in_radians = *units;
    in_radians.angle_unit = ANGLE_RAD;
    double better = alignment(judging, &in_radians) - alignment(judging, units);
    units->angle_unit =
        better < -0.01 || (!(better > 0.01) && (units->is_on_globe || largest == round(largest)))
            ? ANGLE_DEG
            : ANGLE_RAD;
    GUESS(judging,
          "angles have no unit, and none is over %.3g; they were taken to be %s. --angle-unit "
          "settles it",
          largest, units->angle_unit == ANGLE_DEG ? "degrees" : "radians");
}

// A car that is not seen to go the way that it points has angles by some other rule.
static void settle_facing(const Judging *judging) {
    Units *units = judging->units;
    Facing facing = judging->table->mapping->facing;
    units->faces_motion = facing == FACING_MOTION;
    if (facing || !(units->assumed & ASSUMED_AXES) || !(alignment(judging, units) < 0.5))
        return;
    units->faces_motion = units->kind == KIND_OF_CAR;
    GUESS(judging,
          "with the axes that were assumed, \"%s\" does not face the way that it goes%s. --axes or "
          "--facing settles it",
          judging->lead->name, units->faces_motion ? ", so its rotation was left out" : "");
}

bool table_settle_units(Table *table, Report *report) {
    const Mapping *mapping = table->mapping;
    const Mover *lead = table_lead(table);
    if (!lead)
        return rt_fail(report,
                       table->rows ? "no row has a position" : "the table has titles, and no rows");
    Units *units = &table->units;
    Judging judging = {table, units, lead, group_turn(lead->group), report};
    const Units known = table_known_units(table, lead->group);
    *units = (Units){.is_on_globe = known.is_on_globe,
                     .kind = known.kind,
                     .assumed = mapping->axes ? 0 : known.assumed};
    if (known.is_on_globe && mapping->axes && mapping->axes != known.axes)
        rt_warn(report, "%s: --axes changes nothing, as its places are on the globe",
                table->source->path);
    settle_time(&judging, &known);
    units->axes = mapping->axes && !known.is_on_globe ? mapping->axes
                  : known.axes                        ? known.axes
                                                      : judge_axes(&judging);
    units->euler = mapping->euler ? mapping->euler : engine_order(units->axes);
    settle_length(&judging, &known);
    if (units->is_on_globe && !table_flatten(table, report))
        return false;
    settle_angles(&judging, &known);
    if (units->is_on_globe)
        table_turn_to_north(table);
    settle_facing(&judging);
    return true;
}
