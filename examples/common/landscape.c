// Building the shared landscape. The plain numbers in this file are the art's sizes in metres, and
// its angles in degrees. retake_sin and retake_cos take degrees too.
#include "landscape.h"

enum {
    PLANT_X_SEED = 3,
    PLANT_Z_SEED,
    PLANT_YAW_SEED,
    PLANT_SCALE_SEED,
    MOUNTAIN_HEIGHT_SEED,
    MOUNTAIN_DISTANCE_SEED,
    MOUNTAIN_YAW_SEED,
    CLOUD_YAW_SEED,
    CLOUD_HEIGHT_SEED,
    CLOUD_SIZE_SEED,
};

enum { DARK_GRASS = 0x6fa548, NEAR_MOUNTAIN = 0x4d8f78, FAR_MOUNTAIN = 0x6f7fb4 };

// The distant plain lies below any level's ground.
static const double PLAIN_HEIGHT = -6;

RetakeRecording afternoon_recording(const char *path, const RetakeShake *shake,
                                    const char *subject) {
    static const RetakeLook look = {
        .bloom = 1,
        .vignette = 0.35,
        .occlusion = 1.5,
    };
    return (RetakeRecording){
        .path = path,
        .look = &look,
        .shake = shake,
        .subject = subject,
        .level = "level.glb",
        .zenith = "#4f93dd",
        .horizon = "#fbe3c4",
        .sun_direction = {0.7, 0.46, -0.45},
        .sun_color = "#ffe2b8",
        .sun_intensity = 1.25,
        .ambient = "#8496c0",
        .fog_color = "#d9dcdf",
        .fog_start = 30,
        .fog_end = 900,
        .fog_max = 0.75,
    };
}

double hill_height(double x, double z) {
    return 0.5 + 0.3 * retake_sin(3.1 * x + 60 * retake_sin(1.7 * z)) +
           0.2 * retake_sin(4.3 * z + 50 * retake_sin(2.9 * x));
}

static GameVector ground_point(const Terrain *terrain, double x, double z) {
    return vec3(x, terrain->height(x, z), z);
}

void landscape_add_ground(LowPolyModel *model, const Terrain *terrain, double cell_size) {
    for (int row = 0; terrain->min.z + row * cell_size < terrain->max.z; row++) {
        for (int column = 0; terrain->min.x + column * cell_size < terrain->max.x; column++) {
            const double x = terrain->min.x + column * cell_size;
            const double z = terrain->min.z + row * cell_size;
            // Here the hills only serve as noise, for patches of colour.
            const HexColor color = hill_height(3 * z, 3 * x) > 0.55 ? MEADOW : GRASS;
            add_quad(model, ground_point(terrain, x, z), ground_point(terrain, x, z + cell_size),
                     ground_point(terrain, x + cell_size, z + cell_size),
                     ground_point(terrain, x + cell_size, z), color);
        }
    }
}

static void add_pine(LowPolyModel *model, HexColor color) {
    add_cone(model, vec3(0, -1, 0), vec3(0, 4, 0), 0.3, 0, 4, WOOD);
    for (int tier = 0; tier < 3; tier++)
        add_cone(model, vec3(0, 1.2 + 1.4 * tier, 0), vec3(0, 4 + 1.25 * tier, 0),
                 1.9 - 0.45 * tier, 0, 6, color);
}

static void add_broadleaf_tree(LowPolyModel *model, HexColor color) {
    add_cone(model, vec3(0, -1, 0), vec3(0.2, 4.5, 0), 0.36, 0, 5, WOOD);
    add_ellipsoid(model, vec3(0.1, 4, 0), vec3(2, 1.7, 2), 0.15, color);
    add_ellipsoid(model, vec3(1.2, 3, 0.5), vec3(1.2, 1, 1.2), 0.15, color);
}

// Every third tuft has a flower.
static void add_tuft(LowPolyModel *model, int index) {
    static const HexColor flower_colors[] = {CREAM, GOLD, CORAL};
    for (int blade = 0; blade < 3; blade++) {
        const GameVector outward = direction_of_yaw(120 * blade);
        const GameVector tip = raised_by(vector_scale(outward, 0.25), 0.36 + 0.07 * blade);
        add_cone(model, vector_scale(outward, 0.08), tip, 0.07, 0, 3, DARK_GRASS);
    }
    if (index % 3 == 0)
        add_cone(model, vec3(0, 0.5, 0), vec3(0, 0.36, 0), 0.12, 0, 5,
                 flower_colors[index / 3 % COUNT(flower_colors)]);
}

// Gives the next shapes a random yaw, scale and origin, whose clearance is within a range.
// `attempt` counts the places that have been tried, and so indexes the random numbers.
static void place_at_random(LowPolyModel *model, const Terrain *terrain, int *attempt,
                            double min_clearance, double max_clearance) {
    double clearance;
    do {
        *attempt += 1;
        const double x = random_between(PLANT_X_SEED, *attempt, terrain->min.x, terrain->max.x);
        const double z = random_between(PLANT_Z_SEED, *attempt, terrain->min.z, terrain->max.z);
        model->origin = ground_point(terrain, x, z);
        clearance = terrain->clearance(model->origin);
    } while (clearance < min_clearance || clearance > max_clearance);
    model->yaw = random_between(PLANT_YAW_SEED, *attempt, 0, 360);
    model->extra_scale = random_between(PLANT_SCALE_SEED, *attempt, -0.25, 0.4);
}

void landscape_add_vegetation(LowPolyModel *model, const Terrain *terrain, int tree_count,
                              int tuft_count) {
    static const HexColor needle_colors[] = {0x2f7d62, 0x3f9160, 0x2b6f66};
    static const HexColor leaf_colors[] = {0xf2a63c, 0xe8763c, 0x9cc24e, 0xf3c64a};
    int attempt = 0;
    for (int i = 0; i < tree_count; i++) {
        // Half of the trees stay near the play area, where they are seen most.
        place_at_random(model, terrain, &attempt, 4, i % 2 ? 20 : INFINITY);
        if (i % 7 == 0)
            add_ellipsoid(model, vec3(0, 0.2, 0), vec3(1.6, 1.1, 1.2), 0.25, STONE);
        else if (i % 3 == 0)
            add_broadleaf_tree(model, leaf_colors[i / 3 % COUNT(leaf_colors)]);
        else
            add_pine(model, needle_colors[i / 3 % COUNT(needle_colors)]);
    }
    for (int i = 0; i < tuft_count; i++) {
        place_at_random(model, terrain, &attempt, 0.3, 6);
        add_tuft(model, i);
    }
    reset_placement(model);
}

// Low, wide hills alternate with high mountains further out.
static void add_mountains(LowPolyModel *model, GameVector centre, double radius) {
    enum { MOUNTAIN_COUNT = 72 };
    for (int i = 0; i < MOUNTAIN_COUNT; i++) {
        const bool is_far = i % 2;
        const double height =
            radius * (is_far ? random_between(MOUNTAIN_HEIGHT_SEED, i, 0.16, 0.36)
                             : random_between(MOUNTAIN_HEIGHT_SEED, i, 0.05, 0.12));
        const double base_radius = height * (is_far ? 1.35 : 2.6);
        const double distance =
            radius * random_between(MOUNTAIN_DISTANCE_SEED, i, 0.9, 1.15) * (is_far ? 1.5 : 1);
        const GameVector outward = direction_of_yaw(360.0 / MOUNTAIN_COUNT * i);
        model->yaw = random_between(MOUNTAIN_YAW_SEED, i, 0, 360);
        model->origin = raised_by(vector_add_scaled(centre, outward, distance), PLAIN_HEIGHT);
        add_cone(model, ZERO_VECTOR, vec3(0, height, 0), base_radius, 0, 5,
                 is_far ? FAR_MOUNTAIN : NEAR_MOUNTAIN);
        const bool has_snow = height > 0.25 * radius;
        if (has_snow)
            add_cone(model, vec3(0, 0.72 * height, 0), vec3(0, 1.01 * height, 0), 0.3 * base_radius,
                     0, 5, WHITE);
    }
}

// A cloud is a row of three puffs, with the tallest in the middle.
static void add_clouds(LowPolyModel *model, GameVector centre, double radius) {
    enum { CLOUD_COUNT = 22 };
    model->material = MATERIAL_UNLIT;
    for (int i = 0; i < CLOUD_COUNT; i++) {
        model->yaw = 360.0 * i / CLOUD_COUNT + random_between(CLOUD_YAW_SEED, i, -6, 6);
        const double height = radius * random_between(CLOUD_HEIGHT_SEED, i, 0.36, 0.8);
        model->origin = raised_by(
            vector_add_scaled(centre, direction_of_yaw(model->yaw), 1.6 * radius), height);
        for (int puff = -1; puff <= 1; puff++) {
            const bool is_middle = puff == 0;
            const GameVector position = {0.09 * radius * puff, is_middle ? 0.012 * radius : 0, 0};
            const GameVector proportions = {1, is_middle ? 0.4 : 0.22, 0.6};
            const double size = radius * random_between(CLOUD_SIZE_SEED, 3 * i + puff, 0.06, 0.1);
            add_ellipsoid(model, position, vector_scale(proportions, size), 0.1, WHITE);
        }
    }
    model->material = MATERIAL_MATTE;
}

void landscape_add_horizon(LowPolyModel *model, GameVector centre, double radius) {
    add_ring(model, raised_by(centre, PLAIN_HEIGHT), 0.01, 3 * radius, 12, GRASS);
    add_mountains(model, centre, radius);
    add_clouds(model, centre, radius);
    reset_placement(model);
}

void landscape_add_banner(LowPolyModel *model, GameVector position, double yaw, HexColor color) {
    model->origin = position;
    model->yaw = yaw;
    add_cone(model, vec3(0, -0.5, 0), vec3(0, 4.2, 0), 0.08, 0.06, 4, WOOD); // pole
    add_box(model, vec3(0.5, 3, 0), vec3(0.9, 2, 0.04), color);              // cloth
    add_box(model, vec3(0.5, 2.4, 0), vec3(0.92, 0.22, 0.06), CREAM);        // stripe
    reset_placement(model);
}
