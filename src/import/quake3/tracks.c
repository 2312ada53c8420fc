// Declares entities, and writes the rows of their poses and their appearance.
#include "import/quake3/tracks.h"

// Rows that are this close together are interpolated, even those of an appearance.
static const double RAMP_STEP_SECONDS = 0.05;

// ---- Declarations

void quake_put_name(QuakeImport *import, int entity, const char *key, int named_item) {
    if (named_item != NO_ITEM)
        rt_properties_put_text(take_builder_props(import->take, entity), key,
                               take_builder_item_name(import->take, named_item));
}

int quake_add_entity(QuakeImport *import, const char *name, int model, int parent) {
    const int entity = take_builder_add_unique(import->take, KIND_ENTITY, name);
    quake_put_name(import, entity, "model", model);
    quake_put_name(import, entity, "parent", parent);
    return entity;
}

int quake_add_child(QuakeImport *import, int parent, const char *suffix, int model) {
    char *name = rt_format("%s-%s", take_builder_item_name(import->take, parent), suffix);
    const int entity = quake_add_entity(import, name, model, parent);
    free(name);
    return entity;
}

int quake_pooled_entity(QuakeImport *import, const char *name, double time, bool *is_new) {
    const double rest_seconds = 0.1; // so that no exposure or fade spans two uses
    int index = rt_name_map_find(&import->pool_indices, name);
    if (index < 0) {
        index = (int)import->pools.count;
        PUSH(import->pools, (QuakeEntityPool){0});
        rt_name_map_set(&import->pool_indices, name, index);
    }
    QuakeEntityPool *pool = &import->pools.items[index];
    *is_new = false;
    EACH (entity, *pool) {
        const double *row = take_builder_last_row(import->take, *entity);
        if (!row || (row_flags(row) & ROW_FLAG_GONE && row[ROW_TIME] + rest_seconds < time))
            return *entity;
    }
    *is_new = true;
    import->has_overfull_pool |= pool->count == QUAKE_MAX_POOL_SIZE;
    PUSH(*pool, quake_add_entity(import, name, NO_ITEM, NO_ITEM));
    return pool->items[pool->count - 1];
}

// The game's lights are broad, and at most about double a surface's sRGB value.
static double light_core_metres(double radius) {
    return 0.3 * radius / QUAKE_UNITS_PER_METRE;
}

double quake_light_intensity(double radius) {
    const double peak_gain = 5;
    return round_to_decimals(peak_gain * light_core_metres(radius) * light_core_metres(radius),
                             1e2);
}

void quake_put_light(QuakeImport *import, int entity, const char *color, double radius) {
    Bytes *properties = take_builder_props(import->take, entity);
    rt_properties_put_text(properties, "light.color", color);
    rt_properties_put_number(properties, "light.intensity", quake_light_intensity(radius));
    rt_properties_put_number(properties, "light.range", radius / QUAKE_UNITS_PER_METRE);
    rt_properties_put_number(properties, "light.radius", light_core_metres(radius));
}

// ---- Rows

static bool is_in_segment(const QuakeImport *import, double time) {
    return time >= import->segment.demo->start_time && time <= import->segment.end_time &&
           !quake_exceeds_limits(import);
}

// A track's times must not go back, whatever the demo says.
static double *open_row_in_order(QuakeImport *import, int track, double time, unsigned flags) {
    const double *last = take_builder_last_row(import->take, track);
    return take_builder_open_row(import->take, track, last ? fmax(time, last[ROW_TIME]) : time,
                                 flags);
}

// Positions that the demo holds are exact in floats. The others are rounded to the same precision,
// which keeps the take small.
static Vec3 round_to_floats(Vec3 v) {
    return (Vec3){(float)v.x, (float)v.y, (float)v.z};
}

static void add_exact_pose(QuakeImport *import, int entity, double time, unsigned flags,
                           Transform pose) {
    const double rotation_steps = 1e6;
    if (entity == NO_ITEM || !is_in_segment(import, time))
        return;
    import->row_count++;
    double *row = open_row_in_order(import, entity, time, flags);
    row_set_vector(row, POSE_POSITION, pose.position);
    double rotation[4];
    quat_store(pose.rotation, rotation);
    for (int i = 0; i < 4; i++)
        rotation[i] = round_to_decimals(rotation[i], rotation_steps);
    row_set_values(row, POSE_ROTATION, rotation, 4);
    if (vec_distance(pose.scale, vec_load(row + ENTITY_SCALE)) > 0)
        row_set_vector(row, ENTITY_SCALE, round_to_floats(pose.scale));
}

void quake_add_pose(QuakeImport *import, int entity, double time, unsigned flags, Transform pose) {
    pose.position = round_to_floats(pose.position);
    add_exact_pose(import, entity, time, flags, pose);
}

static bool track_is_running(const QuakeImport *import, int track) {
    const double *row = track > NO_ITEM ? take_builder_last_row(import->take, track) : NULL;
    return row && !(row_flags(row) & ROW_FLAG_GONE);
}

bool quake_entity_exists(const QuakeImport *import, int entity) {
    return track_is_running(import, entity);
}

void quake_end_entity(QuakeImport *import, int entity, double time) {
    const SegmentImport *segment = &import->segment;
    if (!quake_entity_exists(import, entity) || (segment->is_last && time > segment->end_time))
        return;
    const char *name = take_builder_item_name(import->take, entity);
    const int tracks[] = {entity,
                          rt_name_map_find(&import->take->items_by_name[KIND_ANIMATION], name),
                          rt_name_map_find(&import->take->items_by_name[KIND_APPEARANCE], name)};
    for (size_t i = 0; i < COUNT_OF(tracks); i++) {
        if (track_is_running(import, tracks[i]))
            open_row_in_order(import, tracks[i],
                              fmin(time, segment->end_time + DEMO_SECONDS_BETWEEN_SEGMENTS),
                              ROW_FLAG_GONE);
    }
}

double *quake_open_row(QuakeImport *import, DefinitionKind kind, int entity, double time) {
    if (entity == NO_ITEM || !is_in_segment(import, time))
        return NULL;
    return open_row_in_order(
        import,
        take_builder_find_or_add(import->take, kind, take_builder_item_name(import->take, entity)),
        time, 0);
}

void quake_set_appearance(QuakeImport *import, int entity, double time, size_t column,
                          double value) {
    double *row = quake_open_row(import, KIND_APPEARANCE, entity, time);
    if (row)
        row_set_number(row, column, value);
}

void quake_ramp_appearance(QuakeImport *import, int entity, size_t column, const double times[2],
                           const double values[2]) {
    const int step_count = (int)fmax(ceil((times[1] - times[0]) / RAMP_STEP_SECONDS), 1);
    for (int step = 0; step <= step_count; step++) {
        const double weight = (double)step / step_count;
        quake_set_appearance(import, entity, times[0] + (times[1] - times[0]) * weight, column,
                             round_to_decimals(values[0] + (values[1] - values[0]) * weight, 1e3));
    }
}

// ---- Trajectories

static Transform trajectory_pose(const QuakeImport *import, const QuakeEntityState *state,
                                 double time, bool faces_motion) {
    const double server_time = demo_server_time(import->segment.demo, time);
    const Vec3 angles = faces_motion ? quake_angles_along(quake_vector(state->position.delta))
                                     : quake_trajectory_at(&state->rotation, server_time);
    return quake_pose(quake_trajectory_at(&state->position, server_time), quake_rotation(angles));
}

// When it comes to rest, in world time.
static double stop_time(const QuakeImport *import, const QuakeTrajectory *trajectory) {
    if (trajectory->type == TRAJECTORY_LINEAR_STOP)
        return demo_world_time(import->segment.demo,
                               (double)trajectory->start_time + trajectory->duration);
    return trajectory->type >= TRAJECTORY_LINEAR ? INFINITY : -INFINITY;
}

// Tracks are interpolated by cubics. A row just inside each end of a straight run keeps it
// straight, and its corners sharp.
void quake_add_trajectory(QuakeImport *import, int entity, const QuakeEntityState *state,
                          double from_time, double to_time, bool faces_motion) {
    const double corner_seconds = 1e-4, teleport_metres = 0.25;
    from_time = fmax(from_time, import->segment.demo->start_time);
    to_time = fmin(to_time, import->segment.end_time);
    if (to_time < from_time)
        return;
    const bool turns = !faces_motion && state->rotation.type >= TRAJECTORY_LINEAR;
    const double stop = fmax(stop_time(import, &state->position),
                             turns ? stop_time(import, &state->rotation) : -INFINITY);
    const double rest_time = clamp(stop, from_time, to_time);
    double step = INFINITY;
    if (turns || state->position.type >= TRAJECTORY_SINE)
        step = state->position.type == TRAJECTORY_FALLING ? 0.01 : 0.025;

    const Transform first = trajectory_pose(import, state, from_time, faces_motion);
    const bool jumps =
        quake_entity_exists(import, entity) &&
        vec_distance(first.position, vec_load(take_builder_last_row(import->take, entity) +
                                              POSE_POSITION)) > teleport_metres;
    add_exact_pose(import, entity, from_time, jumps ? ROW_FLAG_TELEPORT : 0, first);
    double time = from_time + corner_seconds;
    while (time < rest_time - 2 * corner_seconds && !quake_exceeds_limits(import)) {
        add_exact_pose(import, entity, time, 0, trajectory_pose(import, state, time, faces_motion));
        time += step;
    }
    const double last_times[] = {rest_time - corner_seconds, rest_time, to_time};
    for (size_t i = 0; i < COUNT_OF(last_times); i++) {
        if (last_times[i] > from_time)
            add_exact_pose(import, entity, last_times[i], 0,
                           trajectory_pose(import, state, last_times[i], faces_motion));
    }
}
