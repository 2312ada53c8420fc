// Integrates a sky over a coarse cube map.
#include "scene/sky_lighting.h"

#include "base/color.h"
#include "scene/skybox.h"

enum { SAMPLES_PER_SIDE = 24 }; // of each face
enum { AXIS_Y = 1 };

// The index among a cube's faces of the one that lies along each axis, and against it.
static const int face_indices[3][2] = {{1, 0}, {2, 3}, {4, 5}};

static const double GROUND_ALBEDO = 0.22;
// Light also bounces off walls and the like. That evens it out over directions, and desaturates it,
// by these fractions.
static const double BOUNCE_EVENNESS = 0.3, BOUNCE_DESATURATION = 0.5;

// The linear colour of the nearest pixel.
static Vec3 sample_face(const Image *image, double u, double v) {
    int x = (int)((u + 1) / 2 * image->width), y = (int)((v + 1) / 2 * image->height);
    const uint8_t *pixel = image_pixel(image, x, y);
    return (Vec3){rt_linear_from_srgb(pixel[0] / 255.0), rt_linear_from_srgb(pixel[1] / 255.0),
                  rt_linear_from_srgb(pixel[2] / 255.0)};
}

// This gradient must match that of the sky's shader. `height` is the y of a unit direction.
static Vec3 sample_gradient(const Environment *environment, double height) {
    return vec_lerp(environment->horizon_color, environment->zenith_color, 1 - exp2(-6 * height));
}

// A weighted mean that is being accumulated.
typedef struct {
    Vec3 sum;
    double total_weight;
} ColorSum;

// A negative weight counts as 0.
static void add_color(ColorSum *colors, Vec3 color, double weight) {
    weight = fmax(weight, 0);
    colors->sum = vec_add(colors->sum, vec_scale(color, weight));
    colors->total_weight += weight;
}

static Vec3 mean_color(ColorSum colors) {
    return colors.total_weight > 0 ? vec_scale(colors.sum, 1 / colors.total_weight) : (Vec3){0};
}

typedef struct {
    ColorSum by_direction[3][2]; // cosine-weighted, as in SkyLighting.ambient_cube
    ColorSum zenith, horizon, ground;
} SkyIntegral;

// A panorama shows all the surroundings. Of any other sky only the upper half counts: below the
// horizon lies the ground, whatever a sky box shows there.
static void add_sky_sample(SkyIntegral *integral, const Environment *environment,
                           const Image *faces, int face, double u, double v) {
    const double zenith_min_height = 0.5, horizon_max_height = 0.25;
    Vec3 cube_point = skybox_direction(face, u, v);
    double direction[3];
    vec_store(vec_normalize(cube_point), direction);
    double height = direction[AXIS_Y];
    if (height <= 0 && !(faces && environment->panorama_asset))
        return;
    double solid_angle = pow(vec_length(cube_point), -3); // up to a constant factor
    Vec3 color = faces ? vec_scale(sample_face(&faces[face], u, v), environment->sky_intensity)
                       : sample_gradient(environment, height);
    for (int axis = 0; axis < 3; axis++) {
        add_color(&integral->by_direction[axis][0], color, solid_angle * direction[axis]);
        add_color(&integral->by_direction[axis][1], color, solid_angle * -direction[axis]);
    }
    add_color(&integral->zenith, color, solid_angle * (height - zenith_min_height));
    add_color(&integral->horizon, color, solid_angle * (horizon_max_height - fabs(height)));
    add_color(&integral->ground, color, solid_angle * -height);
}

static SkyIntegral integrate_sky(const Environment *environment, const Image *faces) {
    SkyIntegral integral = {0};
    for (int face = 0; face < CUBE_FACE_COUNT; face++) {
        for (int row = 0; row < SAMPLES_PER_SIDE; row++) {
            for (int column = 0; column < SAMPLES_PER_SIDE; column++) {
                double u = (2 * column + 1.0) / SAMPLES_PER_SIDE - 1;
                double v = (2 * row + 1.0) / SAMPLES_PER_SIDE - 1;
                add_sky_sample(&integral, environment, faces, face, u, v);
            }
        }
    }
    return integral;
}

// The light on a surface, from the sky that it faces. It is never black, so it can be divided by.
static Vec3 irradiance(ColorSum sky) {
    const Vec3 floor_color = {0.01, 0.01, 0.01};
    Vec3 color = mean_color(sky);
    Vec3 grey = vec_scale(UNIT_SCALE, color_luminance(color));
    return vec_add(vec_lerp(color, grey, BOUNCE_DESATURATION), floor_color);
}

static Vec3 min_components(Vec3 a, Vec3 b) {
    return (Vec3){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}

static Vec3 capped_ratio(Vec3 a, Vec3 b) {
    const Vec3 max_ratio = {2.5, 2.5, 2.5};
    return min_components((Vec3){a.x / b.x, a.y / b.y, a.z / b.z}, max_ratio);
}

// The light of a sky that stands over a plain ground.
static SkyLighting light_of_open_sky(const Environment *environment, const SkyIntegral *integral,
                                     const Image *faces) {
    Vec3 from_above = irradiance(integral->by_direction[AXIS_Y][0]);
    bool sky_sets_ambient = !environment->has_ambient && (faces || environment->has_gradient);
    Vec3 ambient = sky_sets_ambient ? from_above : environment->ambient_color;
    if (environment->has_ambient_faces)
        ambient = vec_scale(environment->ambient_faces[face_indices[AXIS_Y][0]],
                            environment->ambient_intensity);

    // With a flat background, a dark ambient colour means that there is no daylight to reflect.
    double daylight = 1;
    if (environment->has_background && !faces &&
        (environment->has_ambient || environment->has_ambient_faces))
        daylight = fmin(color_luminance(ambient) / color_luminance(from_above), 1);
    Vec3 sun_on_ground = vec_scale(environment->sun_color, fmax(environment->to_sun.y, 0));
    SkyLighting lighting = {
        .zenith_reflection = vec_scale(mean_color(integral->zenith), daylight),
        .horizon_reflection = vec_scale(mean_color(integral->horizon), daylight),
        .ground_reflection = vec_scale(vec_add(ambient, sun_on_ground), GROUND_ALBEDO)};

    // No more light comes from below than from above, so a black ambient colour gives black
    // shadows.
    Vec3 from_below = min_components(lighting.ground_reflection, ambient);
    // How much of what a surface faces is the ground.
    static const double ground_fractions[3][2] = {{0.5, 0.5}, {0, 1}, {0.5, 0.5}};
    for (int axis = 0; axis < 3; axis++) {
        for (int side = 0; side < 2; side++) {
            Vec3 variation =
                capped_ratio(irradiance(integral->by_direction[axis][side]), from_above);
            Vec3 from_sky = vec_mul_components(ambient, variation);
            Vec3 direct = vec_lerp(from_sky, from_below, ground_fractions[axis][side]);
            lighting.ambient_cube[axis][side] = vec_lerp(direct, ambient, BOUNCE_EVENNESS);
        }
    }
    return lighting;
}

SkyLighting sky_lighting_compute(const Environment *environment, const Image *faces) {
    const SkyIntegral integral = integrate_sky(environment, faces);
    SkyLighting lighting = light_of_open_sky(environment, &integral, faces);
    const bool has_panorama = faces && environment->panorama_asset;
    if (has_panorama)
        lighting.ground_reflection = mean_color(integral.ground);
    for (int axis = 0; axis < 3; axis++) {
        for (int side = 0; side < 2; side++) {
            Vec3 *light = &lighting.ambient_cube[axis][side];
            if (environment->has_ambient_faces)
                *light = environment->ambient_faces[face_indices[axis][side]];
            else if (has_panorama && !environment->has_ambient)
                *light = mean_color(integral.by_direction[axis][side]);
            *light = vec_scale(*light, environment->ambient_intensity);
        }
    }
    if (environment->has_ambient_faces && !has_panorama)
        lighting.ground_reflection = lighting.ambient_cube[AXIS_Y][1];
    return lighting;
}
