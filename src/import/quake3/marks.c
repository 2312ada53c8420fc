// Turns the marks that weapons leave, and players' shadows, into decals.
#include "base/color.h"
#include "import/quake3/effects.h"
#include "import/quake3/tracks.h"
#include "model/image.h"

// The game keeps every mark for ten seconds, but only a few hundred at once. Here the small ones go
// sooner.
static const double LARGE_MARK_SECONDS = 10, SMALL_MARK_SECONDS = 3, MARK_FADE_SECONDS = 0.5;
static const double MIN_LARGE_RADIUS = 20, MARK_DEPTH = 8;

// The share of a mid grey's sRGB value that the stage leaves. A mark that is blended over the
// surface ends up black.
static double darkening(const Stage *stage, const uint8_t *pixel) {
    const double brightness = (pixel[0] + pixel[1] + pixel[2]) / (3.0 * UINT8_MAX),
                 alpha = pixel[3] / (double)UINT8_MAX;
    const double factors[] = {[FACTOR_ONE] = 1,
                              [FACTOR_SOURCE_COLOR] = brightness,
                              [FACTOR_ONE_MINUS_SOURCE_COLOR] = 1 - brightness,
                              [FACTOR_SOURCE_ALPHA] = alpha,
                              [FACTOR_ONE_MINUS_SOURCE_ALPHA] = 1 - alpha,
                              [FACTOR_ONE_MINUS_DESTINATION_COLOR] = 0};
    return fmin(factors[stage->destination_factor] +
                    (stage->source_factor == FACTOR_DESTINATION_COLOR ? brightness : 0),
                1);
}

int quake_mark_asset(QuakeImport *import, const char *shader) {
    const double grey = 0.5;
    char *name = rt_format("%s-decal.png", shader);
    int asset;
    if (!quake_find_asset(import, name, &asset)) {
        Stage stage;
        Image image = {0};
        if (image_decode(quake_art_first_stage(&import->art, shader, &stage), &image,
                         &(Report){0})) {
            for (uint8_t *pixel = image.pixels;
                 pixel < image.pixels + 4 * image_pixel_count(&image); pixel += 4) {
                const double kept = rt_linear_from_srgb(grey * darkening(&stage, pixel)) /
                                    rt_linear_from_srgb(grey);
                memset(pixel, 0, 3);
                pixel[3] = (uint8_t)lround(UINT8_MAX * (1 - kept));
            }
        }
        asset = quake_add_image_asset(import, name, &image);
        image_free(&image);
    }
    free(name);
    return asset;
}

void quake_put_decal(QuakeImport *import, int entity, int image, Vec3 size) {
    quake_put_name(import, entity, "image", image);
    Bytes *properties = take_builder_props(import->take, entity);
    rt_properties_put_text(properties, "shape", "decal");
    rt_properties_put_vector(properties, "size", quake_convert_position(size));
    rt_properties_put_boolean(properties, "unlit", true);
}

void quake_add_mark(QuakeImport *import, const QuakeWeapon *weapon, double time, Vec3 point,
                    Vec3 normal) {
    const int image = weapon->mark_shader && vec_length(normal) > 0
                          ? quake_mark_asset(import, weapon->mark_shader)
                          : NO_ITEM;
    if (image == NO_ITEM)
        return;
    char *name = rt_format("%s-mark", weapon->name);
    bool is_new;
    const int entity = quake_pooled_entity(import, name, time, &is_new);
    free(name);
    const double width = 2 * weapon->mark_radius;
    if (is_new)
        quake_put_decal(import, entity, image, (Vec3){width, width, MARK_DEPTH + width / 4});
    const Quat up_to_forward = quake_rotation((Vec3){90, 0, 0});
    quake_add_pose(import, entity, time, 0,
                   quake_pose(point, quat_mul(quake_rotation_along(normal, point), up_to_forward)));
    const double end_time =
        time + (weapon->mark_radius >= MIN_LARGE_RADIUS ? LARGE_MARK_SECONDS : SMALL_MARK_SECONDS);
    quake_ramp_appearance(import, entity, APPEARANCE_OPACITY,
                          (double[]){end_time - MARK_FADE_SECONDS, end_time}, (double[]){1, 0});
    quake_end_entity(import, entity, end_time);
}
