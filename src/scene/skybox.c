// Decodes a sky's pictures, and resamples a panorama into the faces of a cube.
#include "scene/skybox.h"

enum { MIN_FACE_SIZE = 16, MAX_FACE_SIZE = 2048 };

static bool decode_asset(const Scene *scene, const char *name, Image *image, Report *warnings) {
    Bytes encoded = {0};
    bool is_decoded = name && rt_take_read_asset(scene->take, name, &encoded);
    if (is_decoded && !image_decode(rt_bytes_cursor(&encoded), image, warnings)) {
        rt_warn(warnings, "the sky is drawn plain: %s: %s", name, warnings->message);
        is_decoded = false;
    }
    rt_bytes_free(&encoded);
    return is_decoded;
}

// The middle of a panorama that is not turned lies towards +Z. It wraps round from side to side.
static void sample_panorama(const Image *panorama, double turn_radians, Vec3 direction,
                            uint8_t *pixel) {
    const double turns = (atan2(-direction.x, direction.z) + turn_radians) / (2 * PI) + 0.5;
    const double x = (turns - floor(turns) + 1) * panorama->width - 0.5;
    const double y = clamp(acos(direction.y / vec_length(direction)) / PI * panorama->height - 0.5,
                           0, panorama->height - 1);
    for (int channel = 0; channel < 4; channel++) {
        double sum = 0;
        for (int corner = 0; corner < 4; corner++) {
            const int column = ((int)x + (corner & 1)) % panorama->width;
            const int row = (int)(corner & 2 ? ceil(y) : y);
            const double across = x - floor(x), down = y - floor(y);
            sum += image_pixel(panorama, column, row)[channel] *
                   (corner & 1 ? across : 1 - across) * (corner & 2 ? down : 1 - down);
        }
        pixel[channel] = (uint8_t)lround(sum);
    }
}

static Image resample_face(const Image *panorama, double turn_radians, int face) {
    const int size = (int)clamp(panorama->width / PI, MIN_FACE_SIZE, MAX_FACE_SIZE);
    Image image = image_allocate(size, size);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            const Vec3 direction =
                skybox_direction(face, (2 * x + 1.0) / size - 1, (2 * y + 1.0) / size - 1);
            sample_panorama(panorama, turn_radians, direction, image_pixel(&image, x, y));
        }
    }
    return image;
}

bool skybox_decode(const Scene *scene, Image faces[CUBE_FACE_COUNT], Report *warnings) {
    const Environment *environment = &scene->environment;
    Image panorama;
    if (decode_asset(scene, environment->panorama_asset, &panorama, warnings)) {
        for (int face = 0; face < CUBE_FACE_COUNT; face++)
            faces[face] = resample_face(&panorama, environment->panorama_turn_radians, face);
        image_free(&panorama);
        return true;
    }
    for (int face = 0; face < CUBE_FACE_COUNT; face++) {
        if (!decode_asset(scene, environment->sky_assets[face], &faces[face], warnings))
            return false;
    }
    return true;
}
