// Places drops and flakes round the camera, and times the lightning.
#include "scene/weather.h"

#include "scene/noise.h"

// Lengths are in metres.
typedef struct {
    Vec3 velocity;
    double size, opacity;
    double streak_seconds; // a drop is stretched by this much of its fall, even in a frozen frame
    double sway;           // how far a flake wanders from side to side
    double count;          // in a cube that reaches `reach` each way
    double reach;
} WeatherStyle;

static const WeatherStyle styles[] = {
    [RETAKE_WEATHER_RAIN] = {.velocity = {0.8, -9, 0.4},
                             .size = 0.02,
                             .opacity = 0.7,
                             .streak_seconds = 0.007,
                             .count = 14000,
                             .reach = 10},
    [RETAKE_WEATHER_SNOW] = {.velocity = {0.5, -1.2, 0.3},
                             .size = 0.07,
                             .opacity = 1,
                             .sway = 0.15,
                             .count = 14000,
                             .reach = 13},
};

static const double ROOF_SEARCH_METRES = 60;
// A streak keeps more of its opacity than true blur would leave it, or rain would not show at
// speed.
static const double STREAK_FADE_EXPONENT = 0.55;

typedef struct {
    const Scene *scene;
    CollisionWorld *collision;
    const ParticleView *view;
    const WeatherCamera *camera;
    WeatherStyle style;
    Affine to_eye[2]; // as the shutter opens and closes
} WeatherBuilder;

static Vec3 fall_offset(const WeatherStyle *style, double phase, double time) {
    const Vec3 sway = {sin(1.7 * time + phase), 0, cos(1.3 * time + 2 * phase)};
    return vec_add(vec_scale(style->velocity, time), vec_scale(sway, style->sway));
}

static bool is_sheltered(const WeatherBuilder *builder, Vec3 position) {
    const CollisionQuery query = {
        .sphere_cast = {.from = position,
                        .to = vec_add(position, (Vec3){0, ROOF_SEARCH_METRES, 0})},
        .world_time = builder->view->world_time,
        .subject_body = -1,
        .subject_size = 2 * builder->camera->scale,
    };
    return collision_free_fraction(builder->collision, &query) < 1;
}

// Half of how far a point moves against the camera while the shutter is open.
static Vec3 half_blur(const WeatherBuilder *builder, Vec3 position, double phase) {
    const ParticleView *view = builder->view;
    const Vec3 now = fall_offset(&builder->style, phase, view->world_time);
    const double times[2] = {view->shutter_start_time, view->shutter_end_time};
    Vec3 in_eye[2];
    for (int i = 0; i < 2; i++) {
        const Vec3 moved = vec_sub(fall_offset(&builder->style, phase, times[i]), now);
        in_eye[i] = affine_transform_point(&builder->to_eye[i], vec_add(position, moved));
    }
    return affine_transform_vector(&builder->camera->centre_to_world,
                                   vec_scale(vec_sub(in_eye[1], in_eye[0]), 0.5));
}

static void add_drop(const WeatherBuilder *builder, uint64_t seed, ParticleQuads *quads) {
    const WeatherStyle *style = &builder->style;
    const WeatherCamera *camera = builder->camera;
    const ParticleView *view = builder->view;
    const double period = 2 * style->reach;
    const double phase = 2 * PI * random_fraction(&seed);
    const Vec3 unwrapped = vec_sub(vec_add(vec_scale(random_in_cube(&seed), style->reach),
                                           fall_offset(style, phase, view->world_time)),
                                   view->camera_position);
    const Vec3 offset = {remainder(unwrapped.x, period), remainder(unwrapped.y, period),
                         remainder(unwrapped.z, period)};
    const double distance = vec_length(offset);
    const double depth = -vec_dot(offset, camera->centre_to_world.z);
    const Vec3 position = vec_add(offset, view->camera_position);
    if (distance > style->reach || depth < camera->cone_cosine * distance ||
        is_sheltered(builder, position))
        return;
    const double own_radius = style->size / 2 * (0.6 + 0.4 * random_fraction(&seed));
    const double radius =
        hypot(own_radius, camera->aperture_radius * (1 - depth * camera->inverse_focus_distance));
    const Vec3 own_streak = vec_scale(style->velocity, style->streak_seconds);
    Vec3 blur = half_blur(builder, position, phase);
    blur =
        vec_scale(blur, fmin(1, 0.7 * distance / (vec_length(blur) + 1e-9))); // not past the lens
    const Vec3 stretch = vec_add(own_streak, blur);
    const double own_area = own_radius * hypot(own_radius, vec_length(own_streak));
    const double area = radius * hypot(radius, vec_length(stretch));
    const double opacity = style->opacity * pow(fmin(own_area / area, 1), STREAK_FADE_EXPONENT) *
                           smooth_ramp(distance / style->reach, 1, 0.7) *
                           smooth_ramp(distance / style->size, 5, 20);
    ParticleVertex vertex = {.radius = (float)radius,
                             .angle = (float)phase,
                             .birth_time = -FOREVER_SECONDS,
                             .death_time = FOREVER_SECONDS,
                             .opacity = (float)opacity};
    vec_to_floats(offset, vertex.position);
    vec_to_floats(stretch, vertex.stretch);
    vec_to_floats(vec_scale(UNIT_SCALE, opacity), vertex.albedo);
    const MaterialTexture *texture = &builder->scene->weather_texture;
    const ParticleQuad quad = {.texture = texture->is_present ? texture : NULL};
    particle_add_sprite(quads, view, quad, &vertex,
                        texture->is_present ? (UvRect){0, 0, 1, 1}
                                            : sprite_atlas_cell(SPRITE_GLOW, 0));
}

void weather_add_quads(const Scene *scene, CollisionWorld *collision, const ParticleView *view,
                       const WeatherCamera *camera, ParticleQuads *quads) {
    const WeatherProperties *weather = &scene->environment.weather;
    if (weather->kind == RETAKE_WEATHER_CLEAR)
        return;
    WeatherBuilder builder = {
        .scene = scene,
        .collision = collision,
        .view = view,
        .camera = camera,
        .style = styles[weather->kind],
        .to_eye = {rt_affine_inverse(&camera->to_world[0]),
                   rt_affine_inverse(&camera->to_world[1])},
    };
    WeatherStyle *style = &builder.style;
    style->size = number_or(weather->size, style->size * camera->scale);
    style->reach *= camera->scale;
    if (!isnan(weather->velocity.x))
        style->velocity = weather->velocity;
    for (int i = 0; style->size > 0 && i < style->count * weather->amount; i++)
        add_drop(&builder, seed_mix(0, i), quads);
}

// Each period has one flash, in its second half, so that no film opens on one.
Vec3 weather_lightning_at(const WeatherProperties *weather, double seconds_from_start) {
    const Vec3 color = {0.5, 0.58, 0.85};
    const double flash_seconds = 0.7, flickers_per_second = 16;
    const double period = fmax(weather->lightning_seconds, 2 * flash_seconds);
    if (weather->lightning_seconds <= 0 || seconds_from_start < 0)
        return (Vec3){0};
    const double index = floor(seconds_from_start / period);
    uint64_t seed = seed_mix(7, (int64_t)index);
    const double start = period / 2 + (period / 2 - flash_seconds) * random_fraction(&seed);
    const double age = seconds_from_start - index * period - start;
    if (age < 0 || age > flash_seconds)
        return (Vec3){0};
    const double remaining = 1 - age / flash_seconds;
    const double flicker = 0.65 + 0.5 * noise_2d(seed, age * flickers_per_second, 0.5);
    return vec_scale(color, remaining * remaining * clamp(flicker, 0.1, 1));
}
