// Adds doors, platforms and other movers. One that is out of sight keeps to its last trajectory,
// since it does not go away.
#include "import/quake3/tracks.h"

static bool is_mover(const QuakeEntityState *state) {
    return state->type == QUAKE_TYPE_MOVER && state->model > 0;
}

static int config_model_asset(QuakeImport *import, int index, int snapshot) {
    const char *path = demo_config_at(import->segment.demo, CONFIG_MODELS + index, snapshot);
    return index > 0 && *path && *path != '*' ? quake_md3_asset(import, path, NULL) : NO_ITEM;
}

// NO_ITEM if it has nothing to show.
static int declare_mover(QuakeImport *import, const char *map_path, const QuakeEntityState *state,
                         int snapshot) {
    const int model = state->solid == QUAKE_BRUSH_MODEL_SOLID
                          ? quake_map_model_asset(import, map_path, state->model)
                          : config_model_asset(import, state->model, snapshot);
    const int second_model = config_model_asset(import, state->second_model, snapshot);
    if (model == NO_ITEM && second_model == NO_ITEM)
        return NO_ITEM;
    const int entity = quake_add_entity(import, "mover", model, NO_ITEM);
    if (second_model != NO_ITEM)
        quake_add_pose(import, quake_add_child(import, entity, "model", second_model),
                       import->segment.demo->start_time, 0, TRANSFORM_IDENTITY);
    return entity;
}

// A trajectory is sent after it has begun.
static double switch_time(const QuakeImport *import, const EntitySample *sample, double earliest) {
    const QuakeEntityState *state = &sample->state;
    const QuakeTrajectory *trajectory =
        state->position.type >= TRAJECTORY_LINEAR ? &state->position : &state->rotation;
    const double seen_time = quake_time(import, sample->first);
    return trajectory->type < TRAJECTORY_LINEAR
               ? seen_time
               : clamp(demo_world_time(import->segment.demo, trajectory->start_time), earliest,
                       seen_time);
}

static void add_mover(QuakeImport *import, const char *map_path, int number) {
    const DemoSegment *demo = import->segment.demo;
    const QuakeEntityState *state =
        is_mover(&demo->baselines[number]) ? &demo->baselines[number] : NULL;
    int first_snapshot = 0;
    EACH (sample, demo->entities[number]) {
        if (is_mover(&sample->state)) {
            state = &sample->state;
            first_snapshot = sample->first;
            break;
        }
    }
    const int entity = state ? declare_mover(import, map_path, state, first_snapshot) : NO_ITEM;
    if (entity == NO_ITEM)
        return;
    double time = demo->start_time;
    EACH (sample, demo->entities[number]) {
        if (!is_mover(&sample->state) || &sample->state == state)
            continue;
        const double next_time = switch_time(import, sample, time);
        quake_add_trajectory(import, entity, state, time, next_time, false);
        state = &sample->state;
        time = next_time;
    }
    quake_add_trajectory(import, entity, state, time, INFINITY, false);
    quake_end_entity(import, entity, INFINITY);
}

// Mods put models of their own into the game, which show while they are sent.
static void add_general_models(QuakeImport *import, int number) {
    const DemoSegment *demo = import->segment.demo;
    int entity = NO_ITEM, entity_model = NO_ITEM;
    EACH (sample, demo->entities[number]) {
        const QuakeEntityState *state = &sample->state;
        const bool has_model = state->type == QUAKE_TYPE_GENERAL &&
                               state->solid != QUAKE_BRUSH_MODEL_SOLID &&
                               !(state->flags & QUAKE_FLAG_NOT_DRAWN);
        const int model =
            has_model ? config_model_asset(import, state->model, sample->first) : NO_ITEM;
        if (model == NO_ITEM)
            continue;
        if (model != entity_model)
            entity = quake_add_entity(import, "model", model, NO_ITEM);
        entity_model = model;
        const double end_time = sample->last < demo_last_snapshot(demo)
                                    ? quake_time(import, sample->last + 1)
                                    : INFINITY;
        quake_add_trajectory(import, entity, state, quake_time(import, sample->first), end_time,
                             false);
        quake_end_entity(import, entity, end_time);
    }
}

void quake_add_movers(QuakeImport *import, const char *map_path) {
    for (int number = QUAKE_MAX_CLIENTS; number < QUAKE_MAX_ENTITIES; number++) {
        add_mover(import, map_path, number);
        add_general_models(import, number);
    }
}
