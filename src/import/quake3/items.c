// Adds the items. One that leaves the demo's view stays for as long as no one can have taken it,
// and then fades.
#include "base/sort.h"
#include "import/quake3/item_table.h"
#include "import/quake3/tracks.h"

static const double TURN_SECONDS = 2.048, GROW_SECONDS = 1;
// A dropped weapon starts inside its owner, and has faded in by the time that it is clear.
static const double DROP_SECONDS = 0.3;
static const double BOB_UNITS = 4, WEAPON_SCALE = 1.5, WEAPON_LIFT = 8, POWERUP_RING_LIFT = 12;
// A player takes an item from within this distance, and is assumed to move no faster than this
// while unseen.
static const double REACH_UNITS = 64, MAX_UNSEEN_SPEED = 600;
#define BOB_CLIP "bob"

// ---- Models

static Vec3 up_by(double units) {
    return (Vec3){0, units / QUAKE_UNITS_PER_METRE, 0};
}

static double turn_seconds(const QuakeItem *item) {
    return item->kind == ITEM_HEALTH ? TURN_SECONDS / 2 : TURN_SECONDS;
}

static int add_turning_node(Model *model, int parent, Vec3 position, double period_seconds) {
    return model_adopt_node(
        model, (Node){.parent = parent,
                      .mesh = -1,
                      .local_transform = rt_affine_compose(position, QUAT_IDENTITY, UNIT_SCALE),
                      .drive = {.cue = CUE_TIME, .turn_degrees = {0, 360 / period_seconds, 0}}});
}

// It takes one second, and starts at the top.
static int add_bobbing_node(Model *model) {
    enum { KEY_COUNT = 33 };
    const int node = model_adopt_node(
        model, (Node){.parent = -1, .mesh = -1, .local_transform = AFFINE_IDENTITY});
    AnimationChannel *channel = animation_add_channel(model_add_animation(model, BOB_CLIP), node,
                                                      ANIMATION_PATH_TRANSLATION, KEY_COUNT, 3);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        channel->times[key] = (double)key / (KEY_COUNT - 1);
        vec_store(up_by(BOB_UNITS * (1 + cos(2 * PI * channel->times[key]))),
                  channel->values + 3 * key);
    }
    return node;
}

static void build_item_model(QuakeImport *import, QuakeModelBuilder *builder,
                             const QuakeItem *item) {
    Model *model = &builder->model;
    const bool is_weapon = item->kind == ITEM_WEAPON;
    const int bob = add_bobbing_node(model);
    const int turn =
        add_turning_node(model, bob, up_by(is_weapon ? WEAPON_LIFT : 0), turn_seconds(item));
    const int body = quake_builder_add_mesh_node(builder, turn, TRANSFORM_IDENTITY);
    const Md3 *md3 = quake_art_model(&import->art, item->model);
    quake_builder_add_md3(builder, md3, (Md3Style){0});
    if (is_weapon) { // it turns about its middle
        const Vec3 centre = box_centre(model_mesh_bounds(model, model->nodes.items[body].mesh));
        model->nodes.items[body].local_transform = rt_affine_compose(
            vec_scale(centre, -1), QUAT_IDENTITY, vec_scale(UNIT_SCALE, WEAPON_SCALE));
        char *stem = quake_name_stem(item->model);
        char *path = rt_format("%s_barrel.md3", stem);
        const Md3 *barrel = quake_art_optional_model(&import->art, path);
        if (barrel)
            quake_builder_add_mesh_node(builder, body, md3_tag(md3, "tag_barrel", 0));
        quake_builder_add_md3(builder, barrel, (Md3Style){0});
        free(path);
        free(stem);
    }
    const bool has_second =
        item->second_model && (item->kind == ITEM_HEALTH || item->kind == ITEM_POWERUP);
    const Md3 *second =
        has_second ? quake_art_optional_model(&import->art, item->second_model) : NULL;
    if (second)
        quake_builder_add_mesh_node(
            builder,
            item->kind == ITEM_POWERUP
                ? add_turning_node(model, bob, up_by(POWERUP_RING_LIFT), -TURN_SECONDS / 2)
                : bob,
            TRANSFORM_IDENTITY);
    quake_builder_add_md3(builder, second, (Md3Style){0});
}

static int item_asset(QuakeImport *import, const QuakeItem *item) {
    char *name = rt_format("items/%s.glb", item->name);
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        QuakeModelBuilder builder = quake_start_model(import);
        build_item_model(import, &builder, item);
        asset = quake_finish_model(import, name, &builder);
    }
    free(name);
    return asset;
}

// ---- When an item is there

static const QuakeItem *shown_item(const QuakeEntityState *state) {
    return state->type == QUAKE_TYPE_ITEM && !(state->flags & QUAKE_FLAG_NOT_DRAWN)
               ? quake_item(state->model)
               : NULL;
}

// The least time in which it comes back after it is taken. One that was dropped never does.
static double respawn_seconds(const QuakeEntityState *state) {
    static const double seconds[] = {
        [ITEM_ARMOR] = 20,    [ITEM_HEALTH] = 20,  [ITEM_WEAPON] = 5, [ITEM_AMMO] = 20,
        [ITEM_HOLDABLE] = 60, [ITEM_POWERUP] = 60, [ITEM_TEAM] = 1};
    const bool was_dropped = state->second_model != 0;
    return was_dropped ? 30 : seconds[shown_item(state)->kind];
}

static bool has_event(const QuakeImport *import, int snapshot, QuakeEventKind kind, Vec3 place) {
    const DemoEventRange events = demo_events_at(import->segment.demo, snapshot);
    EACH (event, events) {
        if (event->kind == kind &&
            vec_distance(quake_origin(&event->state), place) < 2 * REACH_UNITS)
            return true;
    }
    return false;
}

// The first snapshot from `first` on, and before `end`, at which a player may have reached the
// place; or else `end`.
static int find_first_reach(const QuakeImport *import, Vec3 place, int first, int end) {
    double distances[QUAKE_MAX_CLIENTS] = {0}; // the least that each may be from it
    for (int snapshot = first - 1; snapshot < end; snapshot++) {
        for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
            if (quake_player_entity(import, client, snapshot) == NO_ITEM)
                continue;
            const QuakeEntityState *state = demo_entity_at(import->segment.demo, client, snapshot);
            if (state)
                distances[client] = vec_distance(quake_origin(state), place);
            else if (snapshot >= first)
                distances[client] -= MAX_UNSEEN_SPEED * (quake_time(import, snapshot) -
                                                         quake_time(import, snapshot - 1));
            if (snapshot >= first && distances[client] < REACH_UNITS)
                return snapshot;
        }
    }
    return end;
}

typedef enum { EDGE_SUDDEN, EDGE_FADE, EDGE_GROW, EDGE_DROP } ItemEdge;

// The samples through which one item is there without a break.
typedef struct {
    const EntitySample *first, *last;
    double end_time;
    ItemEdge start, end;
} ItemSpan;

static ItemSpan find_span(const QuakeImport *import, const EntityHistory *history,
                          const EntitySample *first) {
    const int snapshot_count = (int)import->segment.demo->snapshots.count;
    ItemSpan span = {.first = first, .last = first, .end_time = INFINITY};
    if (has_event(import, first->first, QUAKE_EVENT_ITEM_RESPAWN, quake_origin(&first->state)))
        span.start = EDGE_GROW;
    else if (first->first > 0 &&
             !quake_has_line_of_sight(import, first->first - 1, quake_origin(&first->state)))
        span.start = EDGE_FADE;
    else if (first->first > 0 && first->state.position.type == TRAJECTORY_FALLING)
        span.start = EDGE_DROP;
    for (; span.last->last + 1 < snapshot_count; span.last++) {
        const QuakeEntityState *state = &span.last->state;
        const Vec3 place = quake_origin(state);
        const int absent = span.last->last + 1;
        const EntitySample *next =
            span.last + 1 < history->items + history->count ? span.last + 1 : NULL;
        const bool is_next_same = next && shown_item(&next->state) == shown_item(state);
        if (is_next_same && next->first == absent)
            continue;
        const bool returns = is_next_same && vec_distance(quake_origin(&next->state), place) < 1;
        if (returns && quake_time(import, next->first) - quake_time(import, absent) <
                           respawn_seconds(state) - GROW_SECONDS)
            continue;
        const bool is_seen_to_go = (next && next->first == absent) ||
                                   has_event(import, absent, QUAKE_EVENT_PICKUP, place) ||
                                   quake_has_line_of_sight(import, absent, place);
        const int unseen_end = next ? next->first : snapshot_count;
        const int gone =
            is_seen_to_go ? absent : find_first_reach(import, place, absent, unseen_end);
        if (returns && gone == unseen_end)
            continue;
        span.end = is_seen_to_go ? EDGE_SUDDEN : EDGE_FADE;
        span.end_time = gone < snapshot_count
                            ? quake_time(import, gone) + (is_seen_to_go ? 0 : QUAKE_FADE_SECONDS)
                            : INFINITY;
        break;
    }
    return span;
}

// ---- Tracks

// Each item bobs at a rate of its own.
static void add_bob_row(QuakeImport *import, int entity, int number, double time) {
    const double radians_per_millisecond = 0.005 + 0.00001 * number;
    const DemoSegment *demo = import->segment.demo;
    double *row = quake_open_row(import, KIND_ANIMATION, entity,
                                 clamp(time, demo->start_time, import->segment.end_time));
    if (!row)
        return;
    row_set_number(row, ANIMATION_CURRENT + PLAYBACK_CLIP,
                   take_builder_find_or_add(import->take, KIND_INTERNED_NAME, BOB_CLIP));
    row_set_number(row, ANIMATION_CURRENT + PLAYBACK_TIME,
                   (demo_server_time(demo, row[ROW_TIME]) + 1000) * radians_per_millisecond /
                       (2 * PI));
}

// The entity's yaw puts the model's turning, which follows world time, in step with the server's
// clock.
static QuakeEntityState with_turn_phase(const QuakeImport *import, QuakeEntityState state) {
    const double turns =
        demo_server_time(import->segment.demo, 0) / 1000 / turn_seconds(shown_item(&state));
    state.rotation = (QuakeTrajectory){.base[ANGLE_YAW] = (float)(360 * (turns - floor(turns)))};
    return state;
}

static void add_span(QuakeImport *import, int number, const ItemSpan *span) {
    const QuakeItem *item = shown_item(&span->first->state);
    const int model = item_asset(import, item);
    if (model == NO_ITEM)
        return;
    const double seen_time = quake_time(import, span->first->first);
    const double start_time = fmax(seen_time - (span->start == EDGE_FADE ? QUAKE_FADE_SECONDS : 0),
                                   import->segment.demo->start_time);
    bool is_new;
    const int entity = quake_pooled_entity(import, item->name, start_time, &is_new);
    if (is_new)
        quake_put_name(import, entity, "model", model);
    double time = start_time;
    if (span->start == EDGE_GROW) {
        const QuakeEntityState state = with_turn_phase(import, span->first->state);
        Transform pose =
            quake_pose(quake_origin(&state), quake_rotation(quake_vector(state.rotation.base)));
        pose.scale = vec_scale(UNIT_SCALE, 0.01);
        quake_add_pose(import, entity, time, 0, pose);
        time = fmin(time + GROW_SECONDS, span->end_time);
    }
    for (const EntitySample *sample = span->first; sample <= span->last; sample++) {
        const double next_time =
            sample < span->last ? quake_time(import, sample[1].first) : span->end_time;
        QuakeEntityState state = with_turn_phase(import, sample->state);
        const double moving_time =
            fmin(next_time, quake_time(import, sample->last) + QUAKE_FADE_SECONDS);
        quake_add_trajectory(import, entity, &state, time,
                             state.position.type == TRAJECTORY_STILL ? next_time : moving_time,
                             false);
        time = fmax(time, next_time);
    }
    add_bob_row(import, entity, number, start_time);
    add_bob_row(import, entity, number, span->end_time);
    if (span->start == EDGE_FADE)
        quake_ramp_appearance(import, entity, APPEARANCE_OPACITY, (double[]){start_time, seen_time},
                              (double[]){0, 1});
    if (span->start == EDGE_DROP &&
        seen_time + DROP_SECONDS + QUAKE_FADE_SECONDS < span->end_time) {
        quake_set_appearance(import, entity, seen_time, APPEARANCE_OPACITY, 0);
        quake_ramp_appearance(
            import, entity, APPEARANCE_OPACITY,
            (double[]){seen_time + DROP_SECONDS - QUAKE_FADE_SECONDS, seen_time + DROP_SECONDS},
            (double[]){0, 1});
    }
    if (span->end == EDGE_FADE && isfinite(span->end_time))
        quake_ramp_appearance(import, entity, APPEARANCE_OPACITY,
                              (double[]){span->end_time - QUAKE_FADE_SECONDS, span->end_time},
                              (double[]){1, 0});
    quake_end_entity(import, entity, span->end_time);
}

typedef struct {
    int number;
    ItemSpan span;
} NumberedSpan;

static int compare_spans(const void *first, const void *second) {
    return ((const NumberedSpan *)first)->span.first->first -
           ((const NumberedSpan *)second)->span.first->first;
}

// In order of time, the spans share the fewest entities.
void quake_add_items(QuakeImport *import) {
    ARRAY(NumberedSpan) spans = {0};
    for (int number = QUAKE_MAX_CLIENTS; number < QUAKE_MAX_ENTITIES; number++) {
        const EntityHistory *history = &import->segment.demo->entities[number];
        for (size_t i = 0; i < history->count; i++) {
            if (!shown_item(&history->items[i].state))
                continue;
            const ItemSpan span = find_span(import, history, &history->items[i]);
            PUSH(spans, (NumberedSpan){.number = number, .span = span});
            i = (size_t)(span.last - history->items);
        }
    }
    stable_sort(spans.items, spans.count, sizeof *spans.items, compare_spans);
    EACH (numbered, spans)
        add_span(import, numbered->number, &numbered->span);
    free(spans.items);
}
