// Adds rails and the lightning gun's beam. Each is a model one metre long, which its entity
// stretches along +Z.
#include "import/quake3/effects.h"
#include "import/quake3/tracks.h"

static const double RAIL_HALF_WIDTH = 6, LIGHTNING_HALF_WIDTH = 8, UNITS_PER_REPEAT = 256;
static const double LIGHTNING_RANGE = 768, PLAYER_RADIUS = 20;
static const double SPIRAL_RADIUS = 4, SPIRAL_SPACING = 5, SPIRAL_SPRITE_RADIUS = 1.1,
                    SPIRAL_DEGREES_PER_SPRITE = 10;
enum { MIN_SPIRAL_SPRITES = 32, MAX_SPIRAL_SPRITES = 1024 };

// ---- Models

// An additive ribbon is brighter for being drawn more than once.
static int ribbon_asset(QuakeImport *import, const char *shader, double half_width,
                        int copy_count) {
    char *name = rt_format("%s.glb", shader);
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        QuakeModelBuilder builder = {.art = &import->art};
        quake_builder_add_mesh_node(&builder, -1, TRANSFORM_IDENTITY);
        Primitive ribbon = {.material = quake_builder_sprite_material(
                                &builder, shader, SPRITE_FACING_ABOUT_AXIS, NULL)};
        for (int copy = 0; ribbon.material >= 0 && copy < copy_count; copy++) {
            const uint32_t first = (uint32_t)ribbon.vertices.count;
            for (int corner = 0; corner < 4; corner++) {
                const float along = (float)(corner >> 1), across = (float)(corner & 1);
                PUSH(ribbon.vertices,
                     (Vertex){
                         .position = {0, 0, along},
                         .normal = {0, 0, 1},
                         .uv = {along * (float)(QUAKE_UNITS_PER_METRE / UNITS_PER_REPEAT), across},
                         .color = {1, 1, 1, 1},
                         .second_uv = {(2 * across - 1) *
                                           (float)((copy % 2 ? -half_width : half_width) /
                                                   QUAKE_UNITS_PER_METRE),
                                       0}});
            }
            primitive_add_triangle(&ribbon, first, first + 2, first + 1);
            primitive_add_triangle(&ribbon, first + 1, first + 2, first + 3);
        }
        model_adopt_primitive(&builder.model, ribbon);
        asset = quake_finish_model(import, name, &builder);
    }
    free(name);
    return asset;
}

// The sprites drift outwards along their normals.
static int spiral_asset(QuakeImport *import, int sprite_count) {
    const VertexDeform drift = {.wave = {.shape = WAVE_SAWTOOTH,
                                         .amplitude = 12 / QUAKE_UNITS_PER_METRE,
                                         .frequency = 0.5}};
    char *name = rt_format("railDisc-%d.glb", sprite_count);
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        QuakeModelBuilder builder = {.art = &import->art};
        quake_builder_add_mesh_node(&builder, -1, TRANSFORM_IDENTITY);
        Primitive spiral = {.material = quake_builder_sprite_material(
                                &builder, "railDisc", SPRITE_FACING_CAMERA, &drift)};
        for (int i = 0; spiral.material >= 0 && i < sprite_count; i++) {
            const double angle = i * SPIRAL_DEGREES_PER_SPRITE * RADIANS_PER_DEGREE;
            const Vec3 outwards = {cos(angle), sin(angle), 0};
            Vertex centre = {.color = {1, 1, 1, 1}};
            vec_to_floats(vec_add(vec_scale(outwards, SPIRAL_RADIUS / QUAKE_UNITS_PER_METRE),
                                  (Vec3){0, 0, (i + 1.0) / sprite_count}),
                          centre.position);
            vec_to_floats(outwards, centre.normal);
            quake_add_sprite(&spiral, centre, SPIRAL_SPRITE_RADIUS / QUAKE_UNITS_PER_METRE);
        }
        model_adopt_primitive(&builder.model, spiral);
        asset = quake_finish_model(import, name, &builder);
    }
    free(name);
    return asset;
}

static Transform beam_pose(Vec3 from, Vec3 to) {
    Transform pose = quake_pose(from, quake_rotation(quake_angles_along(vec_sub(to, from))));
    pose.scale.z = fmax(vec_distance(from, to), 1) / QUAKE_UNITS_PER_METRE;
    return pose;
}

// ---- Rails

// The client's number has a bit for each of blue, green and red.
double quake_rail_color(const QuakeImport *import, int client, int snapshot, const char *key) {
    const char *info = demo_config_at(
        import->segment.demo, CONFIG_CLIENTS + (client < QUAKE_MAX_CLIENTS ? client : 0), snapshot);
    const long bits = strtol(config_info_value(info, key).text, NULL, 10);
    if (bits < 1 || bits > 7)
        return 0xffffff;
    return (bits & 1 ? 0xff : 0) + (bits & 2 ? 0xff00 : 0) + (bits & 4 ? 0xff0000 : 0);
}

// The game fades a rail's sRGB value linearly, which is about the square of that in light.
static void add_fading_beam(QuakeImport *import, int model, const char *name,
                            const DemoEvent *event, Transform pose, const char *color_key,
                            double seconds) {
    enum { FADE_STEPS = 16 };
    if (model == NO_ITEM)
        return;
    const double time = quake_time(import, event->snapshot);
    bool is_new;
    const int entity = quake_start_effect(import, name, model, time, pose, &is_new);
    quake_set_appearance(import, entity, time, APPEARANCE_COLOR,
                         quake_rail_color(import, event->state.client, event->snapshot, color_key));
    for (int step = 0; step <= FADE_STEPS; step++)
        quake_set_appearance(import, entity, time + seconds * step / FADE_STEPS, APPEARANCE_OPACITY,
                             round_to_decimals(pow(1 - (double)step / FADE_STEPS, 1.7), 1e3));
    quake_end_entity(import, entity, time + seconds);
}

void quake_add_rail(QuakeImport *import, const DemoEvent *event) {
    const double seconds = import->uses_openarena_rules ? 0.6 : 0.4;
    const Vec3 from = quake_muzzle(import, event->state.client, event->snapshot,
                                   quake_vector(event->state.second_origin));
    const Vec3 to = quake_origin(&event->state);
    add_fading_beam(import, ribbon_asset(import, "railCore", RAIL_HALF_WIDTH, 1), "rail", event,
                    beam_pose(from, to), "c1", seconds);
    int sprite_count = MIN_SPIRAL_SPRITES;
    while (sprite_count < MAX_SPIRAL_SPRITES &&
           sqrt(2) * sprite_count * SPIRAL_SPACING < vec_distance(from, to))
        sprite_count *= 2;
    char name[32];
    snprintf(name, sizeof name, "rail-spiral-%d", sprite_count);
    add_fading_beam(import, spiral_asset(import, sprite_count), name, event, beam_pose(from, to),
                    "c2", seconds + 0.2);
}

// ---- Lightning

// The demo does not say where the beam ends: it is the first wall or player along the view.
static Vec3 find_beam_end(const QuakeImport *import, int client, int snapshot, Vec3 direction) {
    const Vec3 eye = quake_eye(import, client, snapshot);
    double length = vec_distance(
        eye, quake_trace(import, eye, vec_add(eye, vec_scale(direction, LIGHTNING_RANGE))).end);
    for (int other = 0; other < QUAKE_MAX_CLIENTS; other++) {
        const QuakeEntityState *state =
            other == client ? NULL : quake_living_player(import, other, snapshot);
        if (!state)
            continue;
        const Vec3 offset = vec_sub(quake_origin(state), eye);
        const double along = vec_dot(offset, direction);
        const Vec3 miss = vec_sub(offset, vec_scale(direction, along));
        if (along > 0 && hypot(miss.x, miss.y) < PLAYER_RADIUS && fabs(miss.z) < 2 * PLAYER_RADIUS)
            length = fmin(length, along);
    }
    return vec_add(eye, vec_scale(direction, length));
}

static int find_lightning(QuakeImport *import, int *entity, int parent) {
    const int model = ribbon_asset(import, "lightningBoltNew", LIGHTNING_HALF_WIDTH, 3);
    if (*entity != NO_ITEM || model == NO_ITEM)
        return *entity;
    if (parent != NO_ITEM) {
        *entity = quake_add_child(import, parent, "lightning", model);
    } else {
        *entity = quake_add_entity(import, "view-lightning", model, NO_ITEM);
        rt_properties_put_boolean(take_builder_props(import->take, *entity), "view_model", true);
    }
    return *entity;
}

static bool fires_lightning(const QuakeEntityState *state) {
    return state && state->weapon == WEAPON_LIGHTNING && state->flags & QUAKE_FLAG_FIRING;
}

// The beam is the player's child, so that it is hidden with the player in first person.
static void add_player_lightning(QuakeImport *import, int client) {
    int beam = NO_ITEM, parent = NO_ITEM;
    for (int snapshot = 0; snapshot <= demo_last_snapshot(import->segment.demo); snapshot++) {
        const QuakeEntityState *state = quake_living_player(import, client, snapshot);
        const int player = quake_player_entity(import, client, snapshot);
        if (!fires_lightning(state) || player != parent)
            quake_end_entity(import, beam, quake_time(import, snapshot));
        if (!fires_lightning(state) || player == NO_ITEM)
            continue;
        beam = player == parent ? beam : NO_ITEM;
        parent = player;
        const Vec3 angles = quake_vector(state->rotation.base);
        const Quat to_local = quat_inverse(quake_rotation((Vec3){0, angles.y, 0}));
        const Vec3 from = quake_muzzle(import, client, snapshot, quake_origin(state));
        const Vec3 to = find_beam_end(import, client, snapshot, quake_forward(angles));
        quake_add_pose(import, find_lightning(import, &beam, parent), quake_time(import, snapshot),
                       0,
                       beam_pose(quat_rotate(to_local, vec_sub(from, quake_origin(state))),
                                 quat_rotate(to_local, vec_sub(to, quake_origin(state)))));
    }
    quake_end_entity(import, beam, INFINITY);
}

static void add_view_lightning(QuakeImport *import) {
    int beam = NO_ITEM;
    for (int snapshot = 0; snapshot <= demo_last_snapshot(import->segment.demo); snapshot++) {
        const int client = quake_watched(import, snapshot)->client;
        const QuakeEntityState *state = quake_living_player(import, client, snapshot);
        if (!fires_lightning(state)) {
            quake_end_entity(import, beam, quake_time(import, snapshot));
            continue;
        }
        const double length =
            vec_distance(quake_eye(import, client, snapshot),
                         find_beam_end(import, client, snapshot,
                                       quake_forward(quake_vector(state->rotation.base))));
        quake_add_pose(import, find_lightning(import, &beam, NO_ITEM), quake_time(import, snapshot),
                       0,
                       quake_view_model_pose(beam_pose(import->segment.view_muzzles[snapshot],
                                                       (Vec3){length, 0, 0})));
    }
    quake_end_entity(import, beam, INFINITY);
}

void quake_add_beams(QuakeImport *import) {
    for (int client = 0; client < QUAKE_MAX_CLIENTS; client++) {
        if (import->segment.roster[client].count)
            add_player_lightning(import, client);
    }
    add_view_lightning(import);
}
