// The stage and its cars.
#include "../common/landscape.h"
#include "rally.h"

// Bends, with a straight at each jump.
double road_x(double z) {
    return 13 * smooth_ramp(z, 15, 88) - 17 * smooth_ramp(z, 155, 218) +
           13 * smooth_ramp(z, 212, 270) - 16 * smooth_ramp(z, 370, 450);
}

// A ramp that ends in a drop.
static double crest(double z, double lip, double height) {
    double rise = clamp_between((z - lip + 16) / 16, 0, 1);
    return height * rise * rise * (1 - smooth_ramp(z, lip, lip + 10));
}

static double clearance(GameVector at) {
    return fabs(at.x - road_x(at.z)) - ROAD_HALF_WIDTH - 1;
}

double ground_height(double x, double z) {
    double wild = clearance((GameVector){x, 0, z});
    return 2 + 2 * retake_sin(1.3 * z) +
           (crest(z, 120, 2) + crest(z, 296, 2.4)) * (1 - smooth_ramp(wild, 0, 9)) +
           14 * hill_height(x, z) * smooth_ramp(wild, 3, 60);
}

static GameVector beside_road(double z, double left, double up) {
    double x = road_x(z) + left;
    return (GameVector){x, ground_height(x, z) + up, z};
}

// The ground is cut in strips that follow the road, and is coarser further from it.
static void ground(LowPolyModel *s) {
    static const double edges[] = {0, 1.4, 2.9, 4.4, 5, 5.7, 8, 11, 15, 22, 32, 45, 60, 80, 110};
    for (int strip = 0; strip + 1 < COUNT(edges); strip++) {
        int step = strip < 8 ? 2 : 8;
        for (int z = -64; z < 520; z += step) {
            HexColor kerb = z / 4 % 2 ? CORAL : CREAM, dirt = strip == 1 ? 0xcfa06c : SAND;
            for (int side = -1; side <= 1; side += 2) {
                // A coarse strip starts a little under the fine one, which hides the seam.
                double inner = edges[strip] - (strip == 8), outer = edges[strip + 1],
                       sunk = strip == 8 ? -0.25 : 0;
                double right = side * (side < 0 ? outer : inner),
                       left = side * (side < 0 ? inner : outer);
                double right_up = side < 0 ? 0 : sunk, left_up = side < 0 ? sunk : 0;
                add_quad(s, beside_road(z, right, right_up), beside_road(z + step, right, right_up),
                         beside_road(z + step, left, left_up), beside_road(z, left, left_up),
                         strip < 4                              ? dirt
                         : strip == 4                           ? kerb
                         : hill_height(9 * z, 40 * left) > 0.55 ? MEADOW
                                                                : GRASS);
            }
        }
    }
}

static void gate(LowPolyModel *s, double z) {
    s->origin = beside_road(z, 0, 0);
    for (int side = -1; side <= 1; side += 2)
        add_box(s, (GameVector){7 * side, 2.6, 0}, (GameVector){0.7, 6.4, 0.7}, TEAL);
    for (int column = 0; column < 21; column++) {
        for (int row = 0; row < 2; row++)
            add_box(s, (GameVector){0.7 * (column - 10), 6.1 + 0.7 * row, 0},
                    (GameVector){0.7, 0.7, 0.4}, (column + row) % 2 ? INK : CREAM);
    }
    s->origin = (GameVector){0};
}

static void roadside(LowPolyModel *s) {
    for (int z = -20; z < 480; z += 5) {
        for (int side = -1; side <= 1; side += 2) {
            GameVector foot = beside_road(z, 7.2 * side, 0);
            if (z % 40 == 0)
                landscape_add_banner(s, beside_road(z, 8 * side, 0), 90 - 90 * side,
                                     z % 80 ? TEAL : GOLD);
            if ((z + 100 + 50 * side) / 100 % 2)
                continue;
            add_box(s, raised_by(foot, 0.5), (GameVector){0.18, 1.2, 0.18}, WOOD);
            add_cone(s, raised_by(foot, 0.85), beside_road(z + 5, 7.2 * side, 0.85), 0.1, 0.1, 4,
                     CREAM);
        }
    }
    gate(s, 30);
    gate(s, FINISH_Z);
}

static void declare_car(RetakeRecorder *recorder, const char *name, HexColor paint) {
    typedef RetakeVec2 Face;
    LowPolyModel car = {.material = MATERIAL_GLOSSY}, *s = &car;
    add_tapered_box(s, (GameVector){0, 0.66, -1.8}, (Face){1.35, 0.46}, (GameVector){0, 0.66, -0.8},
                    (Face){1.6, 0.6}, paint);
    add_tapered_box(s, (GameVector){0, 0.66, -0.8}, (Face){1.6, 0.6}, (GameVector){0, 0.64, 0.9},
                    (Face){1.5, 0.56}, paint);
    add_tapered_box(s, (GameVector){0, 0.64, 0.9}, (Face){1.5, 0.56}, (GameVector){0, 0.52, 2},
                    (Face){1.1, 0.22}, paint);
    add_tapered_box(s, (GameVector){0, 0.66, 0.9}, (Face){0.36, 0.56}, (GameVector){0, 0.535, 2.01},
                    (Face){0.3, 0.22}, CREAM);
    add_tapered_box(s, (GameVector){0, 0.675, -1.81}, (Face){0.36, 0.46},
                    (GameVector){0, 0.675, -0.8}, (Face){0.36, 0.6}, CREAM);
    add_box(s, (GameVector){0, 0.4, -1.8}, (GameVector){1.5, 0.16, 0.22}, INK);
    add_box(s, (GameVector){0, 0.955, 0}, (GameVector){1, 0.03, 1.3}, INK);
    add_ellipsoid(s, (GameVector){0, 1.16, -0.15}, (GameVector){0.21, 0.22, 0.22}, 0, GOLD);
    add_box(s, (GameVector){0, 1.18, 0.01}, (GameVector){0.26, 0.09, 0.1}, INK);
    add_cone(s, (GameVector){-1, WHEEL_RADIUS, 1.25}, (GameVector){1, WHEEL_RADIUS, 1.25}, 0.07,
             0.07, 4, INK);
    add_cone(s, (GameVector){-1, WHEEL_RADIUS, -1.2}, (GameVector){1, WHEEL_RADIUS, -1.2}, 0.07,
             0.07, 4, INK);
    for (int side = -1; side <= 1; side += 2) {
        s->material = MATERIAL_MATTE;
        add_box(s, (GameVector){0.45 * side, 1.14, -1.65}, (GameVector){0.07, 0.56, 0.2}, INK);
        add_cone(s, (GameVector){0.77 * side, 0.66, 0}, (GameVector){0.8 * side, 0.66, 0}, 0.22,
                 0.22, 10, CREAM);
        s->material = MATERIAL_UNLIT;
        add_box(s, (GameVector){0.46 * side, 0.74, -1.8}, (GameVector){0.32, 0.12, 0.05}, 0xff3828);
        add_box(s, (GameVector){0.38 * side, 0.53, 2}, (GameVector){0.26, 0.12, 0.05}, 0xfff4c8);
    }
    s->material = MATERIAL_TRANSPARENT;
    add_ellipsoid(s, (GameVector){0, 0.98, 0}, (GameVector){0.72, 0.58, 1.12}, 0, 0xb8ecff);
    declare_model(s, recorder, name);
}

static void declare_parts(RetakeRecorder *recorder) {
    LowPolyModel part = {0}, *s = &part;
    for (int i = 0; i < 15; i++) {
        GameVector a = {0, retake_cos(24 * i), retake_sin(24 * i)},
                   b = {0, retake_cos(24 * i + 26), retake_sin(24 * i + 26)};
        for (int side = -1; side <= 1; side += 2)
            add_cone(s, vector_add(vector_scale(a, 0.39), (GameVector){0.08 * side, 0, 0}),
                     vector_add(vector_scale(b, 0.39), (GameVector){0.08 * side, 0, 0}), 0.11, 0.11,
                     4, INK);
        if (i % 3 == 0)
            add_cone(s, (GameVector){0}, vector_scale(a, 0.35), 0.1, 0.06, 4, CREAM);
    }
    add_cone(s, (GameVector){-0.15, 0, 0}, (GameVector){0.15, 0, 0}, 0.09, 0.09, 6, GOLD);
    declare_model(s, recorder, "wheel.glb");

    add_tapered_box(s, (GameVector){0, 0.06, -0.25}, (RetakeVec2){1.9, 0.04},
                    (GameVector){0, -0.02, 0.25}, (RetakeVec2){1.9, 0.07}, CREAM);
    for (int side = -1; side <= 1; side += 2)
        add_box(s, (GameVector){0.95 * side, 0.03, 0}, (GameVector){0.05, 0.26, 0.6}, INK);
    declare_model(s, recorder, "wing.glb");

    add_box(s, (GameVector){0}, (GameVector){0.94, 0.94, 0.94}, 0xe0a458);
    for (int side = -1; side <= 1; side += 2)
        add_box(s, (GameVector){0, 0.42 * side, 0}, (GameVector){1, 0.16, 1}, WOOD);
    declare_model(s, recorder, "crate.glb");

    add_box(s, (GameVector){0}, (GameVector){0.95, 0.07, 0.3}, 0xe0a458);
    declare_model(s, recorder, "plank.glb");

    add_ellipsoid(s, (GameVector){0}, (GameVector){0.2, 0.16, 0.2}, 0.25, 0xcfa06c);
    declare_model(s, recorder, "clod.glb");
}

void declare_art(RetakeRecorder *recorder) {
    LowPolyModel level = {0};
    ground(&level);
    roadside(&level);
    landscape_add_vegetation(
        &level, (Terrain){{-85, 0, -50}, {85, 0, 510}, ground_height, clearance}, 400, 150);
    landscape_add_horizon(&level, (GameVector){0, 0, 220}, 560);
    declare_model(&level, recorder, "level.glb");
    declare_car(recorder, "car.glb", CORAL);
    declare_car(recorder, "rival.glb", TEAL);
    declare_parts(recorder);
}
