// The rally's stage and its cars. The plain numbers in this file are the art's sizes in metres, and
// its angles in degrees. retake_sin and retake_cos take degrees too.
#include "../common/landscape.h"
#include "rally.h"

enum {
    DIRT = 0xcfa06c,
    PINE_WOOD = 0xe0a458,
    TAIL_LIGHT = 0xff3828,
    HEADLIGHT = 0xfff4c8,
    GLASS = 0xb8ecff,
};

// ---- The stage, which is a rally's word for its course

// The road has four bends, and is straight at each jump.
double road_x(double z) {
    return 13 * smooth_ramp(z, 15, 88) - 17 * smooth_ramp(z, 155, 218) +
           13 * smooth_ramp(z, 212, 270) - 16 * smooth_ramp(z, 370, 450);
}

// A ramp that rises to `top_height` at `top_z`, and then drops away.
static double jump_height(double z, double top_z, double top_height) {
    const double ramp_length = 16, drop_length = 10;
    const double rise = clamp_between((z - top_z + ramp_length) / ramp_length, 0, 1);
    return top_height * rise * rise * (1 - smooth_ramp(z, top_z, top_z + drop_length));
}

static double distance_off_road(GameVector point) {
    return fabs(point.x - road_x(point.z)) - ROAD_HALF_WIDTH - 1;
}

double ground_height(double x, double z) {
    const double off_road = distance_off_road(vec3(x, 0, z));
    const double swell_degrees_per_metre = 1.3; // the road rises and falls once in about 277 m
    const double swell = 2 + 2 * retake_sin(swell_degrees_per_metre * z);
    const double jumps = jump_height(z, 120, 2) + jump_height(z, 296, 2.4);
    const double hills = 14 * hill_height(x, z);
    return swell + jumps * (1 - smooth_ramp(off_road, 0, 9)) + hills * smooth_ramp(off_road, 3, 60);
}

// The point `left` of the middle of the road (along +X), and `up` from the ground.
static GameVector beside_road(double z, double left, double up) {
    const double x = road_x(z) + left;
    return vec3(x, ground_height(x, z) + up, z);
}

// The ground is cut into strips that follow the road, and is coarser further from it. These are the
// distances of their edges from the middle of the road.
static const double strip_edges[] = {0, 1.4, 2.9, 4.4, 5, 5.7, 8, 11, 15, 22, 32, 45, 60, 80, 110};
enum { RUT_STRIP = 1, KERB_STRIP = 4, FIRST_COARSE_STRIP = 8 };

typedef struct {
    double left, up; // as for beside_road
} StripEdge;

static HexColor strip_color(int strip, int z, double left) {
    if (strip < KERB_STRIP)
        return strip == RUT_STRIP ? DIRT : SAND;
    if (strip == KERB_STRIP)
        return z / 4 % 2 ? CORAL : CREAM;
    // Here the hills only serve as noise, for patches of colour.
    return hill_height(9 * z, 40 * left) > 0.55 ? MEADOW : GRASS;
}

// `side` is 1 for the left of the road, and -1 for the right.
static void add_strip_quad(LowPolyModel *model, int strip, int side, int z, int length) {
    StripEdge inner = {.left = side * strip_edges[strip]};
    const StripEdge outer = {.left = side * strip_edges[strip + 1]};
    // The first coarse strip starts a little under the last fine one, which hides the seam.
    if (strip == FIRST_COARSE_STRIP)
        inner = (StripEdge){.left = inner.left - side, .up = -0.25};
    const StripEdge left = side > 0 ? outer : inner;
    const StripEdge right = side > 0 ? inner : outer;
    add_quad(model, beside_road(z, right.left, right.up),
             beside_road(z + length, right.left, right.up),
             beside_road(z + length, left.left, left.up), beside_road(z, left.left, left.up),
             strip_color(strip, z, left.left));
}

static void add_ground(LowPolyModel *model) {
    for (int strip = 0; strip + 1 < COUNT(strip_edges); strip++) {
        const int quad_length = strip < FIRST_COARSE_STRIP ? 2 : 8;
        for (int z = -64; z < 520; z += quad_length) {
            add_strip_quad(model, strip, -1, z, quad_length);
            add_strip_quad(model, strip, 1, z, quad_length);
        }
    }
}

// Two posts with a chequered beam across the road.
static void add_gate(LowPolyModel *model, double z) {
    model->origin = beside_road(z, 0, 0);
    for (int side = -1; side <= 1; side += 2)
        add_box(model, vec3(7 * side, 2.6, 0), vec3(0.7, 6.4, 0.7), TEAL);
    for (int column = -10; column <= 10; column++) {
        for (int row = 0; row < 2; row++)
            add_box(model, vec3(0.7 * column, 6.1 + 0.7 * row, 0), vec3(0.7, 0.7, 0.4),
                    (column + row) % 2 ? INK : CREAM);
    }
    reset_placement(model);
}

static void add_fences_and_banners(LowPolyModel *model) {
    enum { POST_SPACING = 5, BANNER_SPACING = 40 };
    for (int z = -20; z < 480; z += POST_SPACING) {
        for (int side = -1; side <= 1; side += 2) {
            if (z % BANNER_SPACING == 0)
                landscape_add_banner(model, beside_road(z, 8 * side, 0), 90 - 90 * side,
                                     z % (2 * BANNER_SPACING) ? TEAL : GOLD);
            // The fence changes sides every 100 m.
            const bool has_fence = (z + 100 + 50 * side) / 100 % 2 == 0;
            if (!has_fence)
                continue;
            const GameVector foot = beside_road(z, 7.2 * side, 0);
            add_box(model, raised_by(foot, 0.5), vec3(0.18, 1.2, 0.18), WOOD);
            add_cone(model, raised_by(foot, 0.85), beside_road(z + POST_SPACING, 7.2 * side, 0.85),
                     0.1, 0.1, 4, CREAM);
        }
    }
}

static void declare_level(RetakeRecorder *recorder) {
    const Terrain terrain = {.min = {-85, 0, -50},
                             .max = {85, 0, 510},
                             .height = ground_height,
                             .clearance = distance_off_road};
    LowPolyModel model = {0};
    add_ground(&model);
    add_fences_and_banners(&model);
    add_gate(&model, 30);
    add_gate(&model, FINISH_Z);
    landscape_add_vegetation(&model, &terrain, 400, 150);
    landscape_add_horizon(&model, vec3(0, 0, 220), 560);
    declare_model(&model, recorder, "level.glb");
}

// ---- The cars

static void add_car_body(LowPolyModel *model, HexColor paint) {
    // The tail, the middle and the nose.
    add_tapered_box(model, vec3(0, 0.66, -1.8), vec2(1.35, 0.46), vec3(0, 0.66, -0.8),
                    vec2(1.6, 0.6), paint);
    add_tapered_box(model, vec3(0, 0.66, -0.8), vec2(1.6, 0.6), vec3(0, 0.64, 0.9), vec2(1.5, 0.56),
                    paint);
    add_tapered_box(model, vec3(0, 0.64, 0.9), vec2(1.5, 0.56), vec3(0, 0.52, 2), vec2(1.1, 0.22),
                    paint);
    // A stripe on the nose, and one on the tail.
    add_tapered_box(model, vec3(0, 0.66, 0.9), vec2(0.36, 0.56), vec3(0, 0.535, 2.01),
                    vec2(0.3, 0.22), CREAM);
    add_tapered_box(model, vec3(0, 0.675, -1.81), vec2(0.36, 0.46), vec3(0, 0.675, -0.8),
                    vec2(0.36, 0.6), CREAM);
    add_box(model, vec3(0, 0.4, -1.8), vec3(1.5, 0.16, 0.22), INK);              // bumper
    add_box(model, vec3(0, 0.955, 0), vec3(1, 0.03, 1.3), INK);                  // cockpit
    add_ellipsoid(model, vec3(0, 1.16, -0.15), vec3(0.21, 0.22, 0.22), 0, GOLD); // helmet
    add_box(model, vec3(0, 1.18, 0.01), vec3(0.26, 0.09, 0.1), INK);             // visor
}

static void add_axle(LowPolyModel *model, double z) {
    add_cone(model, vec3(-1, WHEEL_RADIUS, z), vec3(1, WHEEL_RADIUS, z), 0.07, 0.07, 4, INK);
}

// The wheels and the wing are models of their own.
static void declare_car(RetakeRecorder *recorder, const char *asset_name, HexColor paint) {
    LowPolyModel model = {.material = MATERIAL_GLOSSY};
    add_car_body(&model, paint);
    add_axle(&model, FRONT_AXLE_Z);
    add_axle(&model, REAR_AXLE_Z);
    for (int side = -1; side <= 1; side += 2) {
        // A strut for the wing, and a disc on the door.
        model.material = MATERIAL_MATTE;
        add_box(&model, vec3(0.45 * side, 1.14, -1.65), vec3(0.07, 0.56, 0.2), INK);
        add_cone(&model, vec3(0.77 * side, 0.66, 0), vec3(0.8 * side, 0.66, 0), 0.22, 0.22, 10,
                 CREAM);
        model.material = MATERIAL_UNLIT;
        add_box(&model, vec3(0.46 * side, 0.74, -1.8), vec3(0.32, 0.12, 0.05), TAIL_LIGHT);
        add_box(&model, vec3(0.38 * side, 0.53, 2), vec3(0.26, 0.12, 0.05), HEADLIGHT);
    }
    model.material = MATERIAL_TRANSPARENT;
    add_ellipsoid(&model, vec3(0, 0.98, 0), vec3(0.72, 0.58, 1.12), 0, GLASS);
    declare_model(&model, recorder, asset_name);
}

// A wheel turns about X.
static GameVector spoke_direction(double degrees) {
    return vec3(0, retake_cos(degrees), retake_sin(degrees));
}

static void declare_wheel(RetakeRecorder *recorder) {
    enum { SEGMENT_COUNT = 15, SEGMENT_DEGREES = 360 / SEGMENT_COUNT, OVERLAP_DEGREES = 2 };
    LowPolyModel model = {0};
    for (int i = 0; i < SEGMENT_COUNT; i++) {
        const GameVector start = spoke_direction(SEGMENT_DEGREES * i);
        const GameVector end = spoke_direction(SEGMENT_DEGREES * (i + 1) + OVERLAP_DEGREES);
        for (int side = -1; side <= 1; side += 2) {
            const GameVector centre = {0.08 * side, 0, 0};
            add_cone(&model, vector_add_scaled(centre, start, 0.39),
                     vector_add_scaled(centre, end, 0.39), 0.11, 0.11, 4, INK); // tyre
        }
        if (i % 3 == 0)
            add_cone(&model, ZERO_VECTOR, vector_scale(start, 0.35), 0.1, 0.06, 4, CREAM); // spoke
    }
    add_cone(&model, vec3(-0.15, 0, 0), vec3(0.15, 0, 0), 0.09, 0.09, 6, GOLD); // hub
    declare_model(&model, recorder, "wheel.glb");
}

static void declare_wing(RetakeRecorder *recorder) {
    LowPolyModel model = {0};
    add_tapered_box(&model, vec3(0, 0.06, -0.25), vec2(1.9, 0.04), vec3(0, -0.02, 0.25),
                    vec2(1.9, 0.07), CREAM);
    for (int side = -1; side <= 1; side += 2)
        add_box(&model, vec3(0.95 * side, 0.03, 0), vec3(0.05, 0.26, 0.6), INK);
    declare_model(&model, recorder, "wing.glb");
}

static void declare_debris_models(RetakeRecorder *recorder) {
    LowPolyModel crate = {0};
    add_box(&crate, ZERO_VECTOR, vec3(0.94, 0.94, 0.94), PINE_WOOD);
    for (int side = -1; side <= 1; side += 2)
        add_box(&crate, vec3(0, 0.42 * side, 0), vec3(1, 0.16, 1), WOOD);
    declare_model(&crate, recorder, "crate.glb");

    LowPolyModel plank = {0};
    add_box(&plank, ZERO_VECTOR, vec3(0.95, 0.07, 0.3), PINE_WOOD);
    declare_model(&plank, recorder, "plank.glb");

    LowPolyModel clod = {0};
    add_ellipsoid(&clod, ZERO_VECTOR, vec3(0.2, 0.16, 0.2), 0.25, DIRT);
    declare_model(&clod, recorder, "clod.glb");
}

void declare_art(RetakeRecorder *recorder) {
    declare_level(recorder);
    declare_car(recorder, "car.glb", CORAL);
    declare_car(recorder, "rival.glb", TEAL);
    declare_wheel(recorder);
    declare_wing(recorder);
    declare_debris_models(recorder);
}
