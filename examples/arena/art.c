// A ruined ring in a wood, and what stands in it.
#include "../common/characters.h"
#include "../common/landscape.h"
#include "arena.h"

static double clearance(GameVector at) {
    return vector_length(horizontal_part(at)) - 22;
}

static double height(double x, double z) {
    return 11 * hill_height(x, z) * smooth_ramp(clearance((GameVector){x, 0, z}), 4, 60) - 0.1;
}

static void floor_tiles(LowPolyModel *s) {
    for (int ring = 0; ring < 14; ring++) {
        int tiles = 6 + 4 * ring;
        for (int i = 0; i < tiles; i++) {
            double inner = 1.5 * ring + 0.04, outer = inner + 1.42, gap = 2.3 / outer;
            GameVector a = direction_of_yaw(360.0 * i / tiles + gap),
                       b = direction_of_yaw(360.0 * (i + 1) / tiles - gap);
            HexColor color = ring == 0                ? CORAL
                             : ring == 2 || ring == 9 ? (i % 2 ? TEAL : CREAM)
                             : random_between(50, 100 * ring + i, 0, 1) < 0.25 ? 0xcfa674
                                                                               : SAND;
            add_quad(s, vector_scale(a, inner), vector_scale(a, outer), vector_scale(b, outer),
                     vector_scale(b, inner), color);
        }
    }
    add_ring(s, (GameVector){0, -0.03, 0}, 0.01, 21.4, 48, 0xa98458);
}

static void colonnade(LowPolyModel *s) {
    enum { PILLARS = 20 };
    for (int i = 0; i < PILLARS; i++) {
        bool whole = i % 5 != 3, roofed = i % 5 < 2;
        double yaw = 360.0 * (i + 0.5) / PILLARS, top = whole ? 6 : random_between(51, i, 1.5, 3.5);
        s->yaw = yaw;
        add_box(s, (GameVector){0, 0.3, 20}, (GameVector){1.7, 0.6, 1.7}, STONE);
        add_cone(s, (GameVector){0, 0.6, 20}, (GameVector){0, top, 20}, 0.68, 0.56, 8, CREAM);
        if (whole)
            add_box(s, (GameVector){0, 6.2, 20}, (GameVector){1.5, 0.4, 1.5}, STONE);
        else
            add_ellipsoid(s, (GameVector){1.8, 0.3, 19.4}, (GameVector){0.9, 0.6, 0.7}, 0.2, CREAM);
        s->yaw += 180.0 / PILLARS;
        if (roofed) {
            add_box(s, (GameVector){0, 6.8, 19.75}, (GameVector){6.9, 0.8, 1.2}, CREAM);
            add_box(s, (GameVector){0, 5.1, 19.5}, (GameVector){1.5, 2.8, 0.05},
                    i % 2 ? CORAL : TEAL);
            add_box(s, (GameVector){0, 4.1, 19.5}, (GameVector){1.52, 0.25, 0.08}, GOLD);
        }
    }
    s->yaw = 0;
}

static void declare_props(RetakeRecorder *recorder) {
    LowPolyModel model = {0}, *s = &model;
    add_box(s, (GameVector){0, 0.25, 0}, (GameVector){1.1, 0.5, 0.7}, WOOD);
    add_ellipsoid(s, (GameVector){0, 0.48, 0}, (GameVector){0.45, 0.14, 0.28}, 0.1, GOLD);
    for (int side = -1; side <= 1; side += 2)
        add_box(s, (GameVector){0.38 * side, 0.25, 0}, (GameVector){0.12, 0.51, 0.74}, GOLD);
    declare_model(s, recorder, "chest.glb");

    add_box(s, (GameVector){0, 0.12, 0.35}, (GameVector){1.14, 0.24, 0.74}, WOOD);
    for (int side = -1; side <= 1; side += 2)
        add_box(s, (GameVector){0.38 * side, 0.13, 0.35}, (GameVector){0.12, 0.27, 0.78}, GOLD);
    declare_model(s, recorder, "lid.glb");

    add_box(s, (GameVector){0, 0.02, 0}, (GameVector){1.7, 0.06, 1.7}, CORAL);
    add_box(s, (GameVector){0, 0.03, 0}, (GameVector){1.45, 0.07, 1.45}, INK);
    declare_model(s, recorder, "trap.glb");

    for (int x = -1; x <= 1; x++) {
        for (int z = -1; z <= 1; z++)
            add_cone(s, (GameVector){0.45 * x, 0, 0.45 * z}, (GameVector){0.45 * x, 0.7, 0.45 * z},
                     0.16, 0, 4, CREAM);
    }
    declare_model(s, recorder, "spikes.glb");

    add_ellipsoid(s, (GameVector){0}, (GameVector){0.22, 0.15, 0.18}, 0.25, SAND);
    declare_model(s, recorder, "rubble.glb");

    s->material = MATERIAL_UNLIT;
    for (int i = 0; i < 40; i++)
        add_cone(s, direction_of_yaw(9 * i),
                 raised_by(vector_scale(direction_of_yaw(9 * i), 1.02), i % 2 ? 0.3 : 0.5), 0.07, 0,
                 3, i % 2 ? 0xffc440 : 0xff8030);
    declare_model(s, recorder, "wave.glb");
}

void declare_art(RetakeRecorder *recorder) {
    Terrain land = {{-96, 0, -96}, {96, 0, 96}, height, clearance};
    LowPolyModel level = {0};
    floor_tiles(&level);
    colonnade(&level);
    landscape_add_ground(&level, land, 6);
    landscape_add_vegetation(&level, land, 220, 90);
    landscape_add_horizon(&level, (GameVector){0}, 380);
    declare_model(&level, recorder, "level.glb");
    declare_props(recorder);
    declare_knight(recorder, "hero.glb", CORAL);
    declare_golem(recorder, "golem.glb");
}
