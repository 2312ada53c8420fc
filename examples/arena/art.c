// The arena's models: a ruined ring in a wood, and what stands in it. The plain numbers in this
// file are the art's sizes in metres, and its angles in degrees.
#include "../common/characters.h"
#include "../common/landscape.h"
#include "arena.h"

enum { TILE_SEED = 50, PILLAR_SEED = 51 };
enum { DARK_SAND = 0xcfa674, MORTAR = 0xa98458, ORANGE = 0xffa020 };

static const double ARENA_RADIUS = 22;

static double distance_outside_arena(GameVector point) {
    return horizontal_length(point) - ARENA_RADIUS;
}

// The ground is flat under the arena, and rises into hills around it.
static double ground_height(double x, double z) {
    return 11 * hill_height(x, z) * smooth_ramp(distance_outside_arena(vec3(x, 0, z)), 4, 60) - 0.1;
}

static HexColor tile_color(int ring, int tile) {
    if (ring == 0)
        return CORAL;
    if (ring == 2 || ring == 9)
        return tile % 2 ? TEAL : CREAM;
    return random_between(TILE_SEED, 100 * ring + tile, 0, 1) < 0.25 ? DARK_SAND : SAND;
}

static void add_floor(LowPolyModel *model) {
    enum { RING_COUNT = 14 };
    for (int ring = 0; ring < RING_COUNT; ring++) {
        const int tile_count = 6 + 4 * ring;
        const double inner_radius = 1.5 * ring + 0.04;
        const double outer_radius = inner_radius + 1.42;
        const double gap_degrees = 2.3 / outer_radius;
        for (int tile = 0; tile < tile_count; tile++) {
            const GameVector start = direction_of_yaw(360.0 * tile / tile_count + gap_degrees);
            const GameVector end = direction_of_yaw(360.0 * (tile + 1) / tile_count - gap_degrees);
            add_quad(model, vector_scale(start, inner_radius), vector_scale(start, outer_radius),
                     vector_scale(end, outer_radius), vector_scale(end, inner_radius),
                     tile_color(ring, tile));
        }
    }
    add_ring(model, vec3(0, -0.03, 0), 0.01, 21.4, 48, MORTAR);
}

static void add_colonnade(LowPolyModel *model) {
    enum { PILLAR_COUNT = 20 };
    for (int i = 0; i < PILLAR_COUNT; i++) {
        const bool is_broken = i % 5 == 3;
        const double height = is_broken ? random_between(PILLAR_SEED, i, 1.5, 3.5) : 6;
        model->yaw = 360.0 * (i + 0.5) / PILLAR_COUNT;
        add_box(model, vec3(0, 0.3, 20), vec3(1.7, 0.6, 1.7), STONE);
        add_cone(model, vec3(0, 0.6, 20), vec3(0, height, 20), 0.68, 0.56, 8, CREAM);
        if (is_broken)
            add_ellipsoid(model, vec3(1.8, 0.3, 19.4), vec3(0.9, 0.6, 0.7), 0.2, CREAM);
        else
            add_box(model, vec3(0, 6.2, 20), vec3(1.5, 0.4, 1.5), STONE);

        // Some pillars have a lintel to the next one, from which a banner hangs.
        if (i % 5 < 2) {
            model->yaw += 180.0 / PILLAR_COUNT;
            add_box(model, vec3(0, 6.8, 19.75), vec3(6.9, 0.8, 1.2), CREAM);
            add_box(model, vec3(0, 5.1, 19.5), vec3(1.5, 2.8, 0.05), i % 2 ? CORAL : TEAL);
            add_box(model, vec3(0, 4.1, 19.5), vec3(1.52, 0.25, 0.08), GOLD);
        }
    }
    reset_placement(model);
}

static void declare_level(RetakeRecorder *recorder) {
    const Terrain terrain = {.min = {-96, 0, -96},
                             .max = {96, 0, 96},
                             .height = ground_height,
                             .clearance = distance_outside_arena};
    LowPolyModel model = {0};
    add_floor(&model);
    add_colonnade(&model);
    landscape_add_ground(&model, &terrain, 6);
    landscape_add_vegetation(&model, &terrain, 220, 90);
    landscape_add_horizon(&model, ZERO_VECTOR, 380);
    declare_model(&model, recorder, "level.glb");
}

static void declare_chest(RetakeRecorder *recorder) {
    LowPolyModel chest = {0};
    add_box(&chest, vec3(0, 0.25, 0), vec3(1.1, 0.5, 0.7), WOOD);
    add_ellipsoid(&chest, vec3(0, 0.48, 0), vec3(0.45, 0.14, 0.28), 0.1, GOLD);
    for (int side = -1; side <= 1; side += 2)
        add_box(&chest, vec3(0.38 * side, 0.25, 0), vec3(0.12, 0.51, 0.74), GOLD);
    declare_model(&chest, recorder, "chest.glb");

    // The lid's origin is at its hinge.
    LowPolyModel lid = {0};
    add_box(&lid, vec3(0, 0.12, 0.35), vec3(1.14, 0.24, 0.74), WOOD);
    for (int side = -1; side <= 1; side += 2)
        add_box(&lid, vec3(0.38 * side, 0.13, 0.35), vec3(0.12, 0.27, 0.78), GOLD);
    declare_model(&lid, recorder, "lid.glb");
}

static void declare_trap(RetakeRecorder *recorder) {
    LowPolyModel plate = {0};
    add_box(&plate, vec3(0, 0.02, 0), vec3(1.7, 0.06, 1.7), CORAL);
    add_box(&plate, vec3(0, 0.03, 0), vec3(1.45, 0.07, 1.45), INK);
    declare_model(&plate, recorder, "trap.glb");

    LowPolyModel spikes = {0};
    for (int x = -1; x <= 1; x++) {
        for (int z = -1; z <= 1; z++)
            add_cone(&spikes, vec3(0.45 * x, 0, 0.45 * z), vec3(0.45 * x, 0.7, 0.45 * z), 0.16, 0,
                     4, CREAM);
    }
    declare_model(&spikes, recorder, "spikes.glb");
}

static void declare_slam_effects(RetakeRecorder *recorder) {
    LowPolyModel rubble = {0};
    add_ellipsoid(&rubble, ZERO_VECTOR, vec3(0.22, 0.15, 0.18), 0.25, SAND);
    declare_model(&rubble, recorder, "rubble.glb");

    // The shockwave has a radius of 1, which the game scales.
    LowPolyModel shockwave = {.material = MATERIAL_UNLIT};
    add_ring(&shockwave, vec3(0, 0.03, 0), 0.985, 1, 72, ORANGE);
    declare_model(&shockwave, recorder, "wave.glb");
}

void declare_art(RetakeRecorder *recorder) {
    declare_level(recorder);
    declare_chest(recorder);
    declare_trap(recorder);
    declare_slam_effects(recorder);
    declare_knight(recorder, "hero.glb", CORAL);
    declare_golem(recorder, "golem.glb");
}
