#include "scene/sky_lighting.h"

#include "base/color.h"
#include "base/geometry.h"

enum { CELLS = 24 }; // along a face's side

static const double GROUND_ALBEDO = 0.22;
// Light also comes back from walls and the like, which evens it out and greys it.
static const double EVENNESS = 0.3, GREYNESS = 0.5;

// As GL lays out a cube's faces, mirrored in x (shaders/sky.frag). u and v run from -1 to 1.
static Vec3 direction_in(int face, double u, double v) {
    const Vec3 directions[SKY_FACE_COUNT] = {{-1, -v, -u}, {1, -v, u},  {-u, 1, v},
                                             {-u, -1, -v}, {-u, -v, 1}, {u, -v, -1}};
    return directions[face];
}

static Vec3 picture_at(const Image *image, double u, double v) {
    const uint8_t *pixel =
        image_pixel(image, (int)((u + 1) / 2 * image->width), (int)((v + 1) / 2 * image->height));
    return (Vec3){rt_linear_from_srgb(pixel[0] / 255.0), rt_linear_from_srgb(pixel[1] / 255.0),
                  rt_linear_from_srgb(pixel[2] / 255.0)};
}

typedef struct {
    Vec3 sum;
    double weight;
} Mean;

static void include(Mean *mean, Vec3 color, double weight) {
    mean->sum = vec_add(mean->sum, vec_scale(color, fmax(weight, 0)));
    mean->weight += fmax(weight, 0);
}

static Vec3 mean_of(Mean mean) {
    return mean.weight > 0 ? vec_scale(mean.sum, 1 / mean.weight) : (Vec3){0};
}

// Of the upper half only: below the horizon lies the ground, whatever a picture has there.
typedef struct {
    Mean facing[3][2], zenith, horizon;
} Gathering;

static Gathering gather(const Environment *environment, const Image *faces) {
    Gathering all = {0};
    for (int i = 0; i < SKY_FACE_COUNT * CELLS * CELLS; i++) {
        int face = i / (CELLS * CELLS), row = i / CELLS % CELLS;
        double u = (2 * (i % CELLS) + 1.0) / CELLS - 1, v = (2 * row + 1.0) / CELLS - 1, along[3];
        Vec3 direction = direction_in(face, u, v);
        double area = pow(vec_length(direction), -3);
        vec_store(vec_normalize(direction), along);
        if (along[1] <= 0)
            continue;
        Vec3 color = faces ? picture_at(&faces[face], u, v)
                           : vec_lerp(environment->horizon_color, environment->zenith_color,
                                      1 - exp2(-6 * along[1]));
        for (int axis = 0; axis < 6; axis++)
            include(&all.facing[axis / 2][axis % 2], color,
                    area * along[axis / 2] * (axis % 2 ? -1 : 1));
        include(&all.zenith, color, area * (along[1] - 0.5));
        include(&all.horizon, color, area * (0.25 - along[1]));
    }
    return all;
}

static double brightness(Vec3 color) {
    return vec_dot(color, (Vec3){0.2126, 0.7152, 0.0722});
}

static Vec3 greyed(Vec3 color) {
    return vec_add(vec_lerp(color, vec_scale(UNIT_SCALE, brightness(color)), GREYNESS),
                   vec_scale(UNIT_SCALE, 0.01));
}

static Vec3 ratio(Vec3 a, Vec3 b) {
    return (Vec3){fmin(a.x / b.x, 2.5), fmin(a.y / b.y, 2.5), fmin(a.z / b.z, 2.5)};
}

SkyLighting sky_lighting_compute(const Environment *environment, const Image *faces) {
    Gathering all = gather(environment, faces);
    Vec3 above = greyed(mean_of(all.facing[1][0]));
    bool is_own = !environment->has_ambient && (faces || environment->has_gradient);
    Vec3 ambient = is_own ? above : environment->ambient_color;
    Vec3 sun = vec_scale(environment->sun_color, fmax(environment->to_sun.y, 0));
    // Behind a flat background, a dark `ambient` means that there is no daylight to mirror.
    double daylight = environment->has_background && !faces && environment->has_ambient
                          ? fmin(brightness(ambient) / brightness(above), 1)
                          : 1;
    SkyLighting light = {.zenith_reflection = vec_scale(mean_of(all.zenith), daylight),
                         .horizon_reflection = vec_scale(mean_of(all.horizon), daylight),
                         .ground_reflection = vec_scale(vec_add(ambient, sun), GROUND_ALBEDO)};
    // No more comes from below than from above, so that a black `ambient` means black shadows.
    Vec3 below = {fmin(light.ground_reflection.x, ambient.x),
                  fmin(light.ground_reflection.y, ambient.y),
                  fmin(light.ground_reflection.z, ambient.z)};
    for (int axis = 0; axis < 6; axis++) {
        Vec3 sky = vec_mul_components(
            ambient, ratio(greyed(mean_of(all.facing[axis / 2][axis % 2])), above));
        Vec3 both = vec_lerp(sky, below, axis / 2 == 1 ? axis % 2 : 0.5);
        light.ambient_cube[axis / 2][axis % 2] = vec_lerp(both, ambient, EVENNESS);
    }
    return light;
}
