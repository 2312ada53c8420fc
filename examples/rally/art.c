// The stage and its cars.
#include "common/nature.h"
#include "rally.h"

// Bends, with a straight at each jump.
double road_x(double z) {
    return 13 * ramp(z, 15, 88) - 17 * ramp(z, 155, 218) + 13 * ramp(z, 212, 270) -
           16 * ramp(z, 370, 450);
}

// A ramp that ends in a drop.
static double crest(double z, double lip, double height) {
    double rise = limit((z - lip + 16) / 16, 0, 1);
    return height * rise * rise * (1 - ramp(z, lip, lip + 10));
}

static double clearance(Vec at) {
    return fabs(at.x - road_x(at.z)) - ROAD_HALF_WIDTH - 1;
}

double ground_height(double x, double z) {
    double wild = clearance((Vec){x, 0, z});
    return 2 + 2 * retake_sin(1.3 * z) +
           (crest(z, 120, 2) + crest(z, 296, 2.4)) * (1 - ramp(wild, 0, 9)) +
           14 * hills(x, z) * ramp(wild, 3, 60);
}

static Vec beside_road(double z, double left, double up) {
    double x = road_x(z) + left;
    return (Vec){x, ground_height(x, z) + up, z};
}

// The ground is cut in strips that follow the road, and is coarser further from it.
static void ground(Sculpt *s) {
    static const double edges[] = {0, 1.4, 2.9, 4.4, 5, 5.7, 8, 11, 15, 22, 32, 45, 60, 80, 110};
    for (int strip = 0; strip + 1 < COUNT(edges); strip++) {
        int step = strip < 8 ? 2 : 8;
        for (int z = -64; z < 520; z += step) {
            Color kerb = z / 4 % 2 ? CORAL : CREAM, dirt = strip == 1 ? 0xcfa06c : SAND;
            for (int side = -1; side <= 1; side += 2) {
                // A coarse strip starts a little under the fine one, which hides the seam.
                double inner = edges[strip] - (strip == 8), outer = edges[strip + 1],
                       sunk = strip == 8 ? -0.25 : 0;
                double right = side * (side < 0 ? outer : inner),
                       left = side * (side < 0 ? inner : outer);
                double right_up = side < 0 ? 0 : sunk, left_up = side < 0 ? sunk : 0;
                sculpt_quad(s, beside_road(z, right, right_up),
                            beside_road(z + step, right, right_up),
                            beside_road(z + step, left, left_up), beside_road(z, left, left_up),
                            strip < 4                        ? dirt
                            : strip == 4                     ? kerb
                            : hills(9 * z, 40 * left) > 0.55 ? MEADOW
                                                             : GRASS);
            }
        }
    }
}

static void gate(Sculpt *s, double z) {
    s->at = beside_road(z, 0, 0);
    for (int side = -1; side <= 1; side += 2)
        sculpt_box(s, (Vec){7 * side, 2.6, 0}, (Vec){0.7, 6.4, 0.7}, TEAL);
    for (int column = 0; column < 21; column++) {
        for (int row = 0; row < 2; row++)
            sculpt_box(s, (Vec){0.7 * (column - 10), 6.1 + 0.7 * row, 0}, (Vec){0.7, 0.7, 0.4},
                       (column + row) % 2 ? INK : CREAM);
    }
    s->at = (Vec){0};
}

static void roadside(Sculpt *s) {
    for (int z = -20; z < 480; z += 5) {
        for (int side = -1; side <= 1; side += 2) {
            Vec foot = beside_road(z, 7.2 * side, 0);
            if (z % 40 == 0)
                sculpt_banner(s, beside_road(z, 8 * side, 0), 90 - 90 * side, z % 80 ? TEAL : GOLD);
            if ((z + 100 + 50 * side) / 100 % 2)
                continue;
            sculpt_box(s, above(foot, 0.5), (Vec){0.18, 1.2, 0.18}, WOOD);
            sculpt_limb(s, above(foot, 0.85), beside_road(z + 5, 7.2 * side, 0.85), 0.1, 0.1, 4,
                        CREAM);
        }
    }
    gate(s, 30);
    gate(s, FINISH_Z);
}

static void declare_car(RetakeRecorder *recorder, const char *name, Color paint) {
    typedef RetakeVec2 Face;
    Sculpt car = {.finish = GLOSSY}, *s = &car;
    sculpt_hull(s, (Vec){0, 0.66, -1.8}, (Face){1.35, 0.46}, (Vec){0, 0.66, -0.8}, (Face){1.6, 0.6},
                paint);
    sculpt_hull(s, (Vec){0, 0.66, -0.8}, (Face){1.6, 0.6}, (Vec){0, 0.64, 0.9}, (Face){1.5, 0.56},
                paint);
    sculpt_hull(s, (Vec){0, 0.64, 0.9}, (Face){1.5, 0.56}, (Vec){0, 0.52, 2}, (Face){1.1, 0.22},
                paint);
    sculpt_hull(s, (Vec){0, 0.66, 0.9}, (Face){0.36, 0.56}, (Vec){0, 0.535, 2.01},
                (Face){0.3, 0.22}, CREAM);
    sculpt_hull(s, (Vec){0, 0.675, -1.81}, (Face){0.36, 0.46}, (Vec){0, 0.675, -0.8},
                (Face){0.36, 0.6}, CREAM);
    sculpt_box(s, (Vec){0, 0.4, -1.8}, (Vec){1.5, 0.16, 0.22}, INK);
    sculpt_box(s, (Vec){0, 0.955, 0}, (Vec){1, 0.03, 1.3}, INK);
    sculpt_blob(s, (Vec){0, 1.16, -0.15}, (Vec){0.21, 0.22, 0.22}, 0, GOLD);
    sculpt_box(s, (Vec){0, 1.18, 0.01}, (Vec){0.26, 0.09, 0.1}, INK);
    sculpt_limb(s, (Vec){-1, WHEEL_RADIUS, 1.25}, (Vec){1, WHEEL_RADIUS, 1.25}, 0.07, 0.07, 4, INK);
    sculpt_limb(s, (Vec){-1, WHEEL_RADIUS, -1.2}, (Vec){1, WHEEL_RADIUS, -1.2}, 0.07, 0.07, 4, INK);
    for (int side = -1; side <= 1; side += 2) {
        s->finish = MATT;
        sculpt_box(s, (Vec){0.45 * side, 1.14, -1.65}, (Vec){0.07, 0.56, 0.2}, INK);
        sculpt_limb(s, (Vec){0.77 * side, 0.66, 0}, (Vec){0.8 * side, 0.66, 0}, 0.22, 0.22, 10,
                    CREAM);
        s->finish = GLOWING;
        sculpt_box(s, (Vec){0.46 * side, 0.74, -1.8}, (Vec){0.32, 0.12, 0.05}, 0xff3828);
        sculpt_box(s, (Vec){0.38 * side, 0.53, 2}, (Vec){0.26, 0.12, 0.05}, 0xfff4c8);
    }
    s->finish = GLASS;
    sculpt_blob(s, (Vec){0, 0.98, 0}, (Vec){0.72, 0.58, 1.12}, 0, 0xb8ecff);
    sculpt_declare(s, recorder, name);
}

static void declare_parts(RetakeRecorder *recorder) {
    Sculpt part = {0}, *s = &part;
    for (int i = 0; i < 15; i++) {
        Vec a = {0, retake_cos(24 * i), retake_sin(24 * i)},
            b = {0, retake_cos(24 * i + 26), retake_sin(24 * i + 26)};
        for (int side = -1; side <= 1; side += 2)
            sculpt_limb(s, add(times(a, 0.39), (Vec){0.08 * side, 0, 0}),
                        add(times(b, 0.39), (Vec){0.08 * side, 0, 0}), 0.11, 0.11, 4, INK);
        if (i % 3 == 0)
            sculpt_limb(s, (Vec){0}, times(a, 0.35), 0.1, 0.06, 4, CREAM);
    }
    sculpt_limb(s, (Vec){-0.15, 0, 0}, (Vec){0.15, 0, 0}, 0.09, 0.09, 6, GOLD);
    sculpt_declare(s, recorder, "wheel.glb");

    sculpt_hull(s, (Vec){0, 0.06, -0.25}, (RetakeVec2){1.9, 0.04}, (Vec){0, -0.02, 0.25},
                (RetakeVec2){1.9, 0.07}, CREAM);
    for (int side = -1; side <= 1; side += 2)
        sculpt_box(s, (Vec){0.95 * side, 0.03, 0}, (Vec){0.05, 0.26, 0.6}, INK);
    sculpt_declare(s, recorder, "wing.glb");

    sculpt_box(s, (Vec){0}, (Vec){0.94, 0.94, 0.94}, 0xe0a458);
    for (int side = -1; side <= 1; side += 2)
        sculpt_box(s, (Vec){0, 0.42 * side, 0}, (Vec){1, 0.16, 1}, WOOD);
    sculpt_declare(s, recorder, "crate.glb");

    sculpt_box(s, (Vec){0}, (Vec){0.95, 0.07, 0.3}, 0xe0a458);
    sculpt_declare(s, recorder, "plank.glb");

    sculpt_blob(s, (Vec){0}, (Vec){0.2, 0.16, 0.2}, 0.25, 0xcfa06c);
    sculpt_declare(s, recorder, "clod.glb");
}

void declare_art(RetakeRecorder *recorder) {
    Sculpt level = {0};
    ground(&level);
    roadside(&level);
    sculpt_growth(&level, (Land){{-85, 0, -50}, {85, 0, 510}, ground_height, clearance}, 400, 150);
    sculpt_horizon(&level, (Vec){0, 0, 220}, 560);
    sculpt_declare(&level, recorder, "level.glb");
    declare_car(recorder, "car.glb", CORAL);
    declare_car(recorder, "rival.glb", TEAL);
    declare_parts(recorder);
}
