// Turns samples, which are on the globe or on the game's own flat map, into paths in one flat
// world.
#include <assert.h>

#include "base/search.h"
#include "import/acmi/fields.h"
#include "import/acmi/flight.h"
#include "import/path_repair.h"
#include "import/teleport.h"

static const double MIN_STEP_SECONDS = 1e-6; // so that no speed is infinite

// ---- Projection

// How a flight's samples map to the world's axes and clock.
typedef struct {
    const AcmiFlight *flight;
    bool uses_map;                      // and not longitude and latitude
    AcmiSample origin;                  // the earliest sample
    const AcmiSample *first_map_sample; // or NULL
} FlightProjection;

static const AcmiSample *first_map_sample(const AcmiObject *object) {
    EACH (sample, object->samples) {
        if (sample->has_map_position)
            return sample;
    }
    return NULL;
}

// Some loggers fill U and V with zeroes, and some do so with longitude and latitude, so the choice
// goes by which of them change.
static FlightProjection choose_projection(const AcmiFlight *flight) {
    FlightProjection projection = {.flight = flight, .origin = {.time = INFINITY}};
    bool moves_on_map = false;
    bool moves_on_globe = false;
    EACH (object, flight->objects) {
        if (object->category == CATEGORY_NONE)
            continue;
        const AcmiSample *first = object->samples.items;
        const AcmiSample *first_on_map = first_map_sample(object);
        if (first->time < projection.origin.time)
            projection.origin = *first;
        if (!projection.first_map_sample)
            projection.first_map_sample = first_on_map;
        EACH (sample, object->samples) {
            if (first_on_map && sample->has_map_position)
                moves_on_map |=
                    sample->east != first_on_map->east || sample->north != first_on_map->north;
            moves_on_globe |= sample->location.longitude != first->location.longitude ||
                              sample->location.latitude != first->location.latitude;
        }
    }
    projection.uses_map = projection.first_map_sample && (moves_on_map || !moves_on_globe);
    return projection;
}

typedef struct {
    Vec3 position;
    double heading_degrees; // clockwise from -Z
} ProjectedSample;

// Flares and shells have only a position on the globe. The map's own projection is not in the file,
// so each is measured from its anchor: a nearby sample that has both kinds of position.
static ProjectedSample project_from_anchor(const AcmiSample *anchor, const AcmiSample *sample) {
    const GeoProjection local = geo_project(anchor->location, sample->location, sample->altitude);
    const double map_rotation_degrees = anchor->heading - anchor->yaw;
    const Quat to_map =
        rt_quat_from_rotation_vector((Vec3){0, -map_rotation_degrees * RADIANS_PER_DEGREE, 0});
    return (ProjectedSample){
        .position =
            vec_add((Vec3){anchor->east, 0, -anchor->north}, quat_rotate(to_map, local.position)),
        .heading_degrees = sample->yaw + local.north_degrees + map_rotation_degrees,
    };
}

static ProjectedSample project_sample(const FlightProjection *projection,
                                      const AcmiSample *sample) {
    if (!projection->uses_map) {
        const GeoProjection flat =
            geo_project(projection->origin.location, sample->location, sample->altitude);
        return (ProjectedSample){.position = flat.position,
                                 .heading_degrees = sample->yaw + flat.north_degrees};
    }
    if (sample->has_map_position)
        return (ProjectedSample){.position = {sample->east, sample->altitude, -sample->north},
                                 .heading_degrees = sample->heading};
    const AcmiSample *anchor = sample->anchor < 0
                                   ? projection->first_map_sample
                                   : &projection->flight->anchors.items[sample->anchor];
    return project_from_anchor(anchor, sample);
}

// Seconds from the earliest sample, to the microsecond.
static double world_time(const FlightProjection *projection, double file_time) {
    return fmax(round((file_time - projection->origin.time) * 1e6) / 1e6, 0);
}

// ---- Motion

static double step_distance(const AcmiObject *object, size_t to_index) {
    return vec_distance(path_row_position(object_row(object, to_index)),
                        path_row_position(object_row(object, to_index - 1)));
}

// The speed from the row before to this one, or 0 if either is missing.
static double step_speed(const AcmiObject *object, size_t to_index) {
    if (to_index == 0 || to_index >= object_row_count(object))
        return 0;
    const double seconds =
        object_row(object, to_index)[PATH_TIME] - object_row(object, to_index - 1)[PATH_TIME];
    return step_distance(object, to_index) / fmax(seconds, MIN_STEP_SECONDS);
}

static bool teleports_to(const AcmiObject *object, size_t index) {
    return path_row_has_flag(object_row(object, index), ROW_FLAG_TELEPORT);
}

// A central difference, which does not reach across a teleport.
Vec3 object_velocity(const AcmiObject *object, size_t row_index) {
    const bool has_previous = row_index > 0 && !teleports_to(object, row_index);
    const bool has_next =
        row_index + 1 < object_row_count(object) && !teleports_to(object, row_index + 1);
    const double *before = object_row(object, has_previous ? row_index - 1 : row_index);
    const double *after = object_row(object, has_next ? row_index + 1 : row_index);
    return vec_scale(vec_sub(path_row_position(after), path_row_position(before)),
                     1 / fmax(after[PATH_TIME] - before[PATH_TIME], MIN_STEP_SECONDS));
}

// After its last sample an object coasts in a straight line, for the moment that a logger takes to
// notice its removal.
bool object_position_at(const AcmiObject *object, double time, Vec3 *position) {
    static const double MAX_COAST_SECONDS = 1;
    const size_t row_count = object_row_count(object);
    if (!row_count || time < object_row(object, 0)[PATH_TIME] ||
        time > object->removal_time + MAX_COAST_SECONDS)
        return false;
    const SortedKeys times = {.first = object_row(object, 0) + PATH_TIME,
                              .count = row_count,
                              .stride_bytes = PATH_WIDTH * sizeof(double)};
    const size_t index = keys_last_at_or_before(times, time);
    const double *row = object_row(object, index);
    const double elapsed = time - row[PATH_TIME];
    if (index + 1 == row_count) {
        const Vec3 coast =
            vec_scale(object_velocity(object, index), fmin(elapsed, MAX_COAST_SECONDS));
        *position = vec_add(path_row_position(row), coast);
    } else {
        const double *next = object_row(object, index + 1);
        *position = vec_lerp(path_row_position(row), path_row_position(next),
                             elapsed / (next[PATH_TIME] - row[PATH_TIME]));
    }
    return !path_row_has_flag(row, ROW_FLAG_GONE);
}

// ---- Building a path

// `horizontal_origin` is subtracted from every position.
static void add_rows(const FlightProjection *projection, AcmiObject *object,
                     Vec3 horizontal_origin) {
    const bool stays_upright = object->category == CATEGORY_PARACHUTE;
    EACH (sample, object->samples) {
        const ProjectedSample projected = project_sample(projection, sample);
        const unsigned flags =
            (sample->is_hidden ? ROW_FLAG_GONE : 0) | (sample->starts_run ? ROW_FLAG_TELEPORT : 0);
        double row[PATH_WIDTH] = {
            [PATH_TIME] = world_time(projection, sample->time), [PATH_FLAGS] = flags};
        vec_store(vec_sub(projected.position, horizontal_origin), row + PATH_POSITION);
        quat_store(geo_attitude(projected.heading_degrees, stays_upright ? 0 : sample->pitch,
                                stays_upright ? 0 : sample->roll),
                   row + PATH_ROTATION);
        // Two rows with one time have no speed between them, so the later replaces the earlier.
        if (object->path.count && object_last_row(object)[PATH_TIME] == row[PATH_TIME])
            object->path.count -= PATH_WIDTH;
        rows_append(&object->path, row, PATH_WIDTH);
    }
}

typedef void PathRepair(DoubleArray *samples, size_t width);

// Each segment between two teleports is repaired apart from the others.
static void repair_segments(AcmiObject *object, PathRepair *repair) {
    const size_t row_count = object_row_count(object);
    size_t first = 0;
    for (size_t end = 1; end <= row_count; end++) {
        if (end < row_count && !teleports_to(object, end))
            continue;
        DoubleArray segment = {.items = object_row(object, first),
                               .count = (end - first) * PATH_WIDTH};
        repair(&segment, PATH_WIDTH);
        first = end;
    }
}

static void repair_stale_positions(AcmiObject *object) {
    static const double MIN_COUNTED_METRES = 1;
    DoubleArray original = {0};
    rows_append(&original, object->path.items, object->path.count);
    repair_segments(object, path_interpolate_stale_positions);
    for (size_t at = 0; at < original.count; at += PATH_WIDTH) {
        const double correction = vec_distance(path_row_position(original.items + at),
                                               path_row_position(object->path.items + at));
        if (correction > MIN_COUNTED_METRES)
            object->stale_position_count++;
    }
    free(original.items);
}

// Loggers round times to a hundredth of a second.
static void repair_rounded_times(DoubleArray *samples, size_t width) {
    static const double MAX_ERROR_SECONDS = 0.005;
    path_correct_time_rounding(samples, width, MAX_ERROR_SECONDS);
}

// A player who respawns may keep their id.
static void mark_teleports(AcmiObject *object) {
    static const TeleportRule rule = {.limit = {.distance = 500, .speed = 1000},
                                      .edge_limit = {.distance = 500, .speed = 1500},
                                      .ratio = 5};
    const RowSpan path = {
        .first = object->path.items, .count = object_row_count(object), .width = PATH_WIDTH};
    for (size_t i = 1; i < path.count; i++) {
        if (!teleports_to(object, i) && path_teleports_to(&rule, path, i)) {
            double *row = object_row(object, i);
            row[PATH_FLAGS] = (unsigned)row[PATH_FLAGS] | ROW_FLAG_TELEPORT;
            object->guessed_teleport_count++;
        }
    }
}

// A step counts as no faster than the faster of its neighbours, so that one bad sample does not
// raise the top speed.
static void measure_travel(AcmiObject *object) {
    for (size_t i = 1; i < object_row_count(object); i++) {
        if (teleports_to(object, i))
            continue;
        const double speed = step_speed(object, i);
        const double neighbour_speed = fmax(step_speed(object, i - 1), step_speed(object, i + 1));
        object->top_speed =
            fmax(object->top_speed, neighbour_speed > 0 ? fmin(speed, neighbour_speed) : speed);
        object->distance_travelled += step_distance(object, i);
    }
}

// At a standstill the object keeps its rotation. Before it first moves it faces the way that it
// will go.
static void face_along_motion(AcmiObject *object) {
    static const double MIN_SPEED = 0.3; // metres a second
    const bool stays_level =
        object->category == CATEGORY_PARACHUTE || object->category == CATEGORY_SHIP;
    Quat rotation = geo_attitude(0, 0, 0);
    bool has_moved = false;
    for (size_t i = 0; i < object_row_count(object); i++) {
        Vec3 velocity = object_velocity(object, i);
        if (stays_level)
            velocity.y = 0;
        if (vec_length(velocity) > MIN_SPEED) {
            // rt_quat_look_along aims -Z, and an entity faces +Z.
            rotation = rt_quat_look_along(vec_scale(velocity, -1));
            for (size_t earlier = 0; !has_moved && earlier < i; earlier++)
                quat_store(rotation, object_row(object, earlier) + PATH_ROTATION);
            has_moved = true;
        }
        quat_store(rotation, object_row(object, i) + PATH_ROTATION);
    }
}

static void build_path(const FlightProjection *projection, AcmiObject *object,
                       Vec3 horizontal_origin) {
    add_rows(projection, object, horizontal_origin);
    assert(object->path.count > 0); // an object without samples has no category
    if (object->category == CATEGORY_AIRCRAFT)
        repair_stale_positions(object);
    if (category_is_crewed(object->category))
        mark_teleports(object);
    measure_travel(object);
    if (object->category == CATEGORY_AIRCRAFT || object->category == CATEGORY_MISSILE)
        repair_segments(object, repair_rounded_times);
    if (!(object->given_fields & (T_ATTITUDE_BITS | T_HEADING_BIT)) && !object->has_compass_heading)
        face_along_motion(object);
}

void flight_build_paths(AcmiFlight *flight) {
    const FlightProjection projection = choose_projection(flight);
    const Vec3 origin = project_sample(&projection, &projection.origin).position;
    const Vec3 horizontal_origin = vec_mul_components(origin, (Vec3){1, 0, 1});
    EACH (object, flight->objects) {
        if (object->category != CATEGORY_NONE)
            build_path(&projection, object, horizontal_origin);
        object->removal_time = world_time(&projection, object->removal_time);
        EACH (sample, object->control_samples)
            sample->time = world_time(&projection, sample->time);
        EACH (lock, object->locks)
            lock->time = world_time(&projection, lock->time);
    }
    EACH (event, flight->events)
        event->time = world_time(&projection, event->time);
    flight->end_time = world_time(&projection, flight->end_time);
}
