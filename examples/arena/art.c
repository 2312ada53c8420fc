// A ruined ring in a wood, and what stands in it.
#include "arena.h"
#include "common/nature.h"
#include "common/people.h"

static double clearance(Vec at) {
    return length(level(at)) - 22;
}

static double height(double x, double z) {
    return 11 * hills(x, z) * ramp(clearance((Vec){x, 0, z}), 4, 60) - 0.1;
}

static void floor_tiles(Sculpt *s) {
    for (int ring = 0; ring < 14; ring++) {
        int tiles = 6 + 4 * ring;
        for (int i = 0; i < tiles; i++) {
            double inner = 1.5 * ring + 0.04, outer = inner + 1.42, gap = 2.3 / outer;
            Vec a = facing(360.0 * i / tiles + gap), b = facing(360.0 * (i + 1) / tiles - gap);
            Color color = ring == 0                               ? CORAL
                          : ring == 2 || ring == 9                ? (i % 2 ? TEAL : CREAM)
                          : dice(50, 100 * ring + i, 0, 1) < 0.25 ? 0xcfa674
                                                                  : SAND;
            sculpt_quad(s, times(a, inner), times(a, outer), times(b, outer), times(b, inner),
                        color);
        }
    }
    sculpt_ring(s, (Vec){0, -0.03, 0}, 0.01, 21.4, 48, 0xa98458);
}

static void colonnade(Sculpt *s) {
    enum { PILLARS = 20 };
    for (int i = 0; i < PILLARS; i++) {
        bool whole = i % 5 != 3, roofed = i % 5 < 2;
        double yaw = 360.0 * (i + 0.5) / PILLARS, top = whole ? 6 : dice(51, i, 1.5, 3.5);
        s->yaw = yaw;
        sculpt_box(s, (Vec){0, 0.3, 20}, (Vec){1.7, 0.6, 1.7}, STONE);
        sculpt_limb(s, (Vec){0, 0.6, 20}, (Vec){0, top, 20}, 0.68, 0.56, 8, CREAM);
        if (whole)
            sculpt_box(s, (Vec){0, 6.2, 20}, (Vec){1.5, 0.4, 1.5}, STONE);
        else
            sculpt_blob(s, (Vec){1.8, 0.3, 19.4}, (Vec){0.9, 0.6, 0.7}, 0.2, CREAM);
        s->yaw += 180.0 / PILLARS;
        if (roofed) {
            sculpt_box(s, (Vec){0, 6.8, 19.75}, (Vec){6.9, 0.8, 1.2}, CREAM);
            sculpt_box(s, (Vec){0, 5.1, 19.5}, (Vec){1.5, 2.8, 0.05}, i % 2 ? CORAL : TEAL);
            sculpt_box(s, (Vec){0, 4.1, 19.5}, (Vec){1.52, 0.25, 0.08}, GOLD);
        }
    }
    s->yaw = 0;
}

static void declare_props(RetakeRecorder *recorder) {
    Sculpt model = {0}, *s = &model;
    sculpt_box(s, (Vec){0, 0.25, 0}, (Vec){1.1, 0.5, 0.7}, WOOD);
    sculpt_blob(s, (Vec){0, 0.48, 0}, (Vec){0.45, 0.14, 0.28}, 0.1, GOLD);
    for (int side = -1; side <= 1; side += 2)
        sculpt_box(s, (Vec){0.38 * side, 0.25, 0}, (Vec){0.12, 0.51, 0.74}, GOLD);
    sculpt_declare(s, recorder, "chest.glb");

    sculpt_box(s, (Vec){0, 0.12, 0.35}, (Vec){1.14, 0.24, 0.74}, WOOD);
    for (int side = -1; side <= 1; side += 2)
        sculpt_box(s, (Vec){0.38 * side, 0.13, 0.35}, (Vec){0.12, 0.27, 0.78}, GOLD);
    sculpt_declare(s, recorder, "lid.glb");

    sculpt_box(s, (Vec){0, 0.02, 0}, (Vec){1.7, 0.06, 1.7}, CORAL);
    sculpt_box(s, (Vec){0, 0.03, 0}, (Vec){1.45, 0.07, 1.45}, INK);
    sculpt_declare(s, recorder, "trap.glb");

    for (int x = -1; x <= 1; x++) {
        for (int z = -1; z <= 1; z++)
            sculpt_limb(s, (Vec){0.45 * x, 0, 0.45 * z}, (Vec){0.45 * x, 0.7, 0.45 * z}, 0.16, 0, 4,
                        CREAM);
    }
    sculpt_declare(s, recorder, "spikes.glb");

    sculpt_blob(s, (Vec){0}, (Vec){0.22, 0.15, 0.18}, 0.25, SAND);
    sculpt_declare(s, recorder, "rubble.glb");

    s->finish = GLOWING;
    for (int i = 0; i < 40; i++)
        sculpt_limb(s, facing(9 * i), above(times(facing(9 * i), 1.02), i % 2 ? 0.3 : 0.5), 0.07, 0,
                    3, i % 2 ? 0xffc440 : 0xff8030);
    sculpt_declare(s, recorder, "wave.glb");
}

void declare_art(RetakeRecorder *recorder) {
    Land land = {{-96, 0, -96}, {96, 0, 96}, height, clearance};
    Sculpt level = {0};
    floor_tiles(&level);
    colonnade(&level);
    sculpt_ground(&level, land, 6);
    sculpt_growth(&level, land, 220, 90);
    sculpt_horizon(&level, (Vec){0}, 380);
    sculpt_declare(&level, recorder, "level.glb");
    declare_props(recorder);
    declare_knight(recorder, "hero.glb", CORAL);
    declare_golem(recorder, "golem.glb");
}
