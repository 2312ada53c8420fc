// Stores a track's sky box as the six images that a take's header names, or else its sky's colour,
// and works out its ambient light.
#include <string.h>

#include "base/color.h"
#include "import/stk/stk.h"
#include "import/stk/textures.h"

// In the order in which the game lists them.
static const struct {
    const char *name;
    bool is_stored_sideways;
    Vec3 direction, up; // of its centre and of its top edge, in Retake's axes
} sky_faces[] = {
    {"up", true, {0, 1, 0}, {0, 0, -1}},     {"down", true, {0, -1, 0}, {0, 0, 1}},
    {"right", false, {-1, 0, 0}, {0, 1, 0}}, {"left", false, {1, 0, 0}, {0, 1, 0}},
    {"back", false, {0, 0, -1}, {0, 1, 0}},  {"front", false, {0, 0, 1}, {0, 1, 0}},
};

enum { FACE_COUNT = COUNT_OF(sky_faces), RGBA_BYTES = 4 };

// Turns an encoded image by a quarter of a turn. It becomes a PNG.
static bool rotate_anticlockwise(Bytes *content, Report *report) {
    Image image;
    if (!image_decode(rt_bytes_cursor(content), &image, report))
        return false;
    Image rotated = image_allocate(image.height, image.width);
    for (int y = 0; y < rotated.height; y++) {
        for (int x = 0; x < rotated.width; x++)
            memcpy(image_pixel(&rotated, x, y), image_pixel(&image, image.width - 1 - y, x),
                   RGBA_BYTES);
    }
    bool ok = image_encode_png(&rotated, content, report);
    image_free(&image);
    image_free(&rotated);
    return ok;
}

// Warns if it fails.
static bool read_face(StkModelBuilder *builder, const char *file_name, bool is_stored_sideways,
                      Bytes *content) {
    if (!stk_read_texture_file(builder, builder->own_folder, file_name, content))
        return false;
    if (is_stored_sideways && !rotate_anticlockwise(content, builder->report)) {
        rt_fail_in(builder->report, "the sky's %s", file_name);
        stk_builder_warn_of_failure(builder);
        return false;
    }
    return true;
}

// Takes the first of some names that are separated by spaces, for free().
static char *next_file_name(const char **names) {
    *names += strspn(*names, " ");
    char *name = rt_format("%.*s", (int)strcspn(*names, " "), *names);
    *names += strlen(name);
    return name;
}

// On failure there is nothing to free.
static bool read_faces(StkModelBuilder *builder, const char *file_names, Bytes faces[FACE_COUNT]) {
    bool ok = true;
    for (size_t i = 0; ok && i < FACE_COUNT; i++) {
        char *file_name = next_file_name(&file_names);
        ok = read_face(builder, file_name, sky_faces[i].is_stored_sideways, &faces[i]);
        free(file_name);
    }
    if (!ok) {
        for (size_t i = 0; i < FACE_COUNT; i++)
            rt_bytes_free(&faces[i]);
    }
    return ok;
}

static void adopt_face(TakeBuilder *take, const char *face_name, Bytes content) {
    bool is_png = strcmp(image_mime_type(rt_bytes_cursor(&content)), "image/png") == 0;
    char *asset_name = rt_format("sky-%s.%s", face_name, is_png ? "png" : "jpeg");
    char *key = rt_format("sky.%s", face_name);
    int asset = take_builder_find_or_add(take, KIND_ASSET, asset_name);
    take->items.items[asset].content = content;
    rt_properties_put_text(take_builder_props(take, HEADER_ITEM), key, asset_name);
    free(key);
    free(asset_name);
}

static Vec3 decode_srgb(Vec3 srgb) {
    return (Vec3){rt_linear_from_srgb(srgb.x / 255), rt_linear_from_srgb(srgb.y / 255),
                  rt_linear_from_srgb(srgb.z / 255)};
}

static void add_background_color(TakeBuilder *take, const XmlElement *scene_xml) {
    const Vec3 default_blue = {100, 150, 230};
    stk_put_color(take_builder_props(take, HEADER_ITEM), "background",
                  decode_srgb(xml_vector(xml_child(scene_xml, "sky-color"), "rgb", default_blue)));
}

// ---- Ambient light

// Adds what a picture gives to a surface that faces each way. This is the game's projection onto
// nine spherical harmonics, with its own weights.
static void add_irradiance(const Image *image, size_t face, Vec3 ambient[FACE_COUNT]) {
    enum { SIDE = 96 }; // of the grid of samples
    const Vec3 right = vec_cross(sky_faces[face].direction, sky_faces[face].up);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE;
        const double u = (column + 0.5) / SIDE, v = (row + 0.5) / SIDE;
        const uint8_t *pixel =
            image_pixel(image, (int)(u * image->width), (int)(v * image->height));
        const Vec3 color = decode_srgb((Vec3){pixel[0], pixel[1], pixel[2]});
        const Vec3 point =
            vec_add(sky_faces[face].direction,
                    vec_add(vec_scale(right, 2 * u - 1), vec_scale(sky_faces[face].up, 1 - 2 * v)));
        const double weight = 2.75 / (SIDE * SIDE * pow(vec_length(point), 1.5));
        for (size_t facing = 0; facing < FACE_COUNT; facing++) {
            const double cosine = vec_dot(vec_normalize(point), sky_faces[facing].direction);
            const double lobe = 0.25 + cosine / 2 + 5 * (3 * cosine * cosine - 1) / 32;
            ambient[facing] = vec_add(ambient[facing], vec_scale(color, weight * lobe / 4));
        }
    }
}

static bool integrate_ambient_pictures(StkModelBuilder *builder, const char *file_names,
                                       Vec3 ambient[FACE_COUNT]) {
    bool ok = *file_names != '\0';
    for (size_t face = 0; ok && face < FACE_COUNT; face++) {
        char *file_name = next_file_name(&file_names);
        Image image = {0};
        ok = stk_decode_texture(builder, builder->own_folder, file_name, &image);
        if (ok)
            add_irradiance(&image, face, ambient);
        image_free(&image);
        free(file_name);
    }
    return ok;
}

// A track has six pictures for its ambient light, which are never seen. Only without those does the
// game use the sun's "ambient".
void stk_add_ambient_light(Bytes *header, StkModelBuilder *builder, const XmlElement *scene_xml) {
    const double plain_ambient_gain = 2.93;
    Vec3 ambient[FACE_COUNT] = {0};
    if (!integrate_ambient_pictures(
            builder, xml_text(xml_child(scene_xml, "sky-box"), "sh-texture", ""), ambient)) {
        const Vec3 color =
            decode_srgb(xml_vector(xml_child(scene_xml, "sun"), "ambient", (Vec3){120, 120, 120}));
        for (size_t face = 0; face < FACE_COUNT; face++)
            ambient[face] = vec_scale(color, plain_ambient_gain);
    }
    double intensity = 1; // a colour cannot be brighter than white
    for (size_t face = 0; face < FACE_COUNT; face++)
        intensity = fmax(intensity, fmax(ambient[face].x, fmax(ambient[face].y, ambient[face].z)));
    rt_properties_put_number(header, "ambient_intensity", fmin(intensity, plain_ambient_gain));
    for (size_t face = 0; face < FACE_COUNT; face++) {
        char *key = rt_format("ambient_faces.%s", sky_faces[face].name);
        stk_put_color(header, key, vec_scale(ambient[face], 1 / intensity));
        free(key);
    }
}

void stk_add_sky(TakeBuilder *take, StkModelBuilder *builder, const XmlElement *scene_xml) {
    const char *file_names = xml_text(xml_child(scene_xml, "sky-box"), "texture", NULL);
    Bytes faces[FACE_COUNT] = {0};
    if (!file_names || !read_faces(builder, file_names, faces)) {
        add_background_color(take, scene_xml);
        return;
    }
    for (size_t i = 0; i < FACE_COUNT; i++)
        adopt_face(take, sky_faces[i].name, faces[i]);
}
