// Places clouds in layers, and builds each out of puffs. Lengths are in metres.
#include "scene/clouds.h"

#include <glib.h>

#include "scene/noise.h"
#include "scene/path_samples.h"

enum { MAX_LAYERS = 2, MIN_PUFFS = 9, MAX_PUFFS = 64 };

static const double CELL_SIZE = 2000, MAX_DISTANCE = 30000;
static const double MIN_RADIUS = 220, MAX_RADIUS = 850;
static const double HEIGHT_RATIO = 0.75; // of a cloud, to its radius
static const double BASE_VARIATION = 160;
static const double PATH_CLEARANCE = 70;
// The usual height of their base above the ground. A flight that is much higher gets a second
// layer, this far below it.
static const double USUAL_BASE = 1300, BASE_BELOW_FLIGHT = 330;
// A cloud has all of its puffs within this many of its radii.
static const double FULL_DETAIL_RADII = 5;

struct Clouds {
    uint64_t seed;
    double cover;
    Vec3 to_sun;
    double base_heights[MAX_LAYERS];
    int layer_count;
    GHashTable *cleared; // a set of the seeds of the clouds that are left out
};

typedef struct {
    uint64_t seed;
    Vec3 base;     // the centre of its underside
    double radius; // 0 if the cell has no cloud
} Cloud;

static Cloud cloud_in_cell(const Clouds *clouds, int layer, double column, double row) {
    const uint64_t seed =
        seed_mix(seed_mix(seed_mix(clouds->seed, layer), (int64_t)column), (int64_t)row);
    uint64_t random = seed;
    // They gather in some regions, and leave others clear.
    const double cover = clouds->cover * (1 + 1.2 * noise_2d(clouds->seed + (uint64_t)layer,
                                                             column / 4.3, row / 4.3));
    if (random_fraction(&random) >= cover)
        return (Cloud){0};
    const Vec3 offset = random_in_cube(&random);
    const double size = random_fraction(&random);
    return (Cloud){
        .seed = seed,
        .base = {(column + 0.45 * offset.x) * CELL_SIZE,
                 clouds->base_heights[layer] + BASE_VARIATION * offset.y,
                 (row + 0.45 * offset.z) * CELL_SIZE},
        .radius = MIN_RADIUS +
                  (MAX_RADIUS - MIN_RADIUS) * size * sqrt(size) * (0.85 + 0.5 * clouds->cover),
    };
}

static void remove_clouds_near(Clouds *clouds, int layer, Vec3 position) {
    const double max_reach = 2 * MAX_RADIUS + BASE_VARIATION;
    for (int i = 0; i < 9 && fabs(position.y - clouds->base_heights[layer]) < max_reach; i++) {
        const int across = i % 3 - 1, along = i / 3 - 1;
        const Cloud cloud = cloud_in_cell(clouds, layer, round(position.x / CELL_SIZE) + across,
                                          round(position.z / CELL_SIZE) + along);
        const Vec3 offset = vec_sub(position, cloud.base);
        if (cloud.radius > 0 && hypot(offset.x, offset.z) < 1.2 * cloud.radius + PATH_CLEARANCE &&
            offset.y > -0.2 * cloud.radius - PATH_CLEARANCE &&
            offset.y < HEIGHT_RATIO * cloud.radius + PATH_CLEARANCE)
            g_hash_table_add(clouds->cleared, g_memdup2(&cloud.seed, sizeof cloud.seed));
    }
}

static void choose_layers(Clouds *clouds, const Environment *environment,
                          const PathSamples *samples) {
    const double ground = number_or(environment->ground_height, 0);
    double mean_height = ground, lowest = INFINITY;
    int count = 0;
    EACH (sample, *samples) {
        if (sample->support == SUPPORT_WINGS || sample->support == SUPPORT_UNKNOWN)
            mean_height += (sample->position.y - mean_height) / ++count;
        if (sample->support == SUPPORT_GROUND)
            lowest = fmin(lowest, sample->position.y);
    }
    const double usual = (isfinite(lowest) ? lowest : ground) + USUAL_BASE;
    const double near_flight = mean_height - BASE_BELOW_FLIGHT;
    const bool is_given = !isnan(environment->clouds.height);
    clouds->layer_count = !is_given && near_flight > usual + USUAL_BASE ? 2 : 1;
    clouds->base_heights[0] = is_given ? environment->clouds.height : fmax(usual, near_flight);
    clouds->base_heights[1] = usual;
}

Clouds *clouds_create(const Scene *scene) {
    const Environment *environment = &scene->environment;
    if (!(environment->clouds.cover > 0))
        return NULL;
    Clouds *clouds = rt_alloc(1, sizeof *clouds);
    *clouds = (Clouds){.seed = seed_mix(environment->seed, 5),
                       .cover = environment->clouds.cover,
                       .to_sun = environment->to_sun,
                       .cleared = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    const PathSamples samples = path_samples_collect(scene, MIN_RADIUS);
    choose_layers(clouds, environment, &samples);
    EACH (sample, samples) {
        for (int layer = 0; layer < clouds->layer_count; layer++)
            remove_clouds_near(clouds, layer, sample->position);
    }
    free(samples.items);
    return clouds;
}

void clouds_destroy(Clouds *clouds) {
    if (!clouds)
        return;
    g_hash_table_destroy(clouds->cleared);
    free(clouds);
}

// The first puffs are large, and fill the cloud. Later ones are smaller, and lie on its surface.
static void add_puff(const Clouds *clouds, const Cloud *cloud, int index, double opacity,
                     const ParticleView *view, ParticleQuads *quads) {
    uint64_t seed = seed_mix(cloud->seed, index);
    const double fineness = sqrt((double)index / MAX_PUFFS);
    Vec3 direction = random_direction(&seed);
    direction.y = fabs(direction.y);
    // Its outline has lobes, so that no two clouds have one shape. It is highest in the middle.
    const double lobes =
        1 + 0.75 * noise_2d(cloud->seed, 1.1 * direction.x + 0.5, 1.1 * direction.z + 0.5);
    const double radius = (0.46 - 0.3 * fineness) * (0.7 + 0.4 * random_fraction(&seed)) *
                          (0.75 + 0.35 * direction.y);
    Vec3 offset = vec_scale(direction, fmin(0.1 + 2.4 * fineness, 0.55 + 0.4 * fineness) * lobes);
    offset.y = 0.5 * radius + 0.62 * HEIGHT_RATIO * offset.y * direction.y * direction.y;
    // The cloud shades its own underside, and the side away from the sun.
    const double lit =
        clamp(0.38 + 1.2 * offset.y + 0.3 * vec_dot(direction, clouds->to_sun), 0, 1);
    ParticleVertex vertex = {.radius = (float)(radius * cloud->radius),
                             .angle = (float)(PI * random_signed(&seed)),
                             .birth_time = -FOREVER_SECONDS,
                             .death_time = FOREVER_SECONDS,
                             .opacity = (float)opacity};
    const Vec3 albedo = vec_lerp((Vec3){0.62, 0.68, 0.78}, (Vec3){1.3, 1.27, 1.22}, lit);
    // Low puffs are drawn out level across the view, which flattens the underside.
    const Vec3 across =
        vec_normalize(vec_cross(vec_sub(cloud->base, view->camera_position), (Vec3){0, 1, 0}));
    const double side_on = 1 - fabs(vec_normalize(vec_sub(cloud->base, view->camera_position)).y);
    vec_to_floats(vec_scale(across, 1.9 * (1 - direction.y) * side_on * vertex.radius),
                  vertex.stretch);
    vec_to_floats(
        vec_sub(vec_add(cloud->base, vec_scale(offset, cloud->radius)), view->camera_position),
        vertex.position);
    vec_to_floats(vec_scale(albedo, opacity), vertex.albedo);
    particle_add_sprite(quads, view, (ParticleQuad){.moves_with = LEVEL_BODY}, &vertex,
                        sprite_atlas_cell(SPRITE_CLOUD, seed >> 20));
}

static void add_cloud(const Clouds *clouds, const Cloud *cloud, const ParticleView *view,
                      ParticleQuads *quads) {
    const double fading_puffs = 4; // so that none pops in
    const double distance = vec_distance(cloud->base, view->camera_position);
    const double opacity = 0.9 * smooth_ramp(distance, MAX_DISTANCE, 0.7 * MAX_DISTANCE);
    const double count =
        MIN_PUFFS + (MAX_PUFFS - MIN_PUFFS) * fmin(FULL_DETAIL_RADII * cloud->radius / distance, 1);
    for (int i = 0; opacity > 0 && i < count; i++)
        add_puff(clouds, cloud, i, opacity * fmin((count - i) / fading_puffs, 1), view, quads);
}

void clouds_add_quads(const Clouds *clouds, const ParticleView *view, ParticleQuads *quads) {
    const int reach = (int)ceil(MAX_DISTANCE / CELL_SIZE) + 1;
    const double column = round(view->camera_position.x / CELL_SIZE),
                 row = round(view->camera_position.z / CELL_SIZE);
    for (int layer = 0; layer < clouds->layer_count; layer++) {
        for (int along = -reach; along <= reach; along++) {
            for (int across = -reach; across <= reach; across++) {
                const Cloud cloud = cloud_in_cell(clouds, layer, column + across, row + along);
                if (cloud.radius > 0 && !g_hash_table_contains(clouds->cleared, &cloud.seed))
                    add_cloud(clouds, &cloud, view, quads);
            }
        }
    }
}
