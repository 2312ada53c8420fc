// Stores a track's sky box as the six images that a take's header names, or else its sky's colour.
#include <string.h>

#include "base/color.h"
#include "import/stk/stk.h"
#include "model/image.h"

// In the order in which the game lists them.
static const struct {
    const char *name;
    bool is_stored_sideways;
} sky_faces[] = {{"up", true},    {"down", true},  {"right", false},
                 {"left", false}, {"back", false}, {"front", false}};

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
    if (!stk_builder_read_texture_file(builder, builder->own_folder, file_name, content))
        return false;
    if (is_stored_sideways && !rotate_anticlockwise(content, builder->report)) {
        rt_fail_in(builder->report, "the sky's %s", file_name);
        stk_builder_warn_of_failure(builder);
        return false;
    }
    return true;
}

// `file_names` are separated by spaces. On failure there is nothing to free.
static bool read_faces(StkModelBuilder *builder, const char *file_names, Bytes faces[FACE_COUNT]) {
    bool ok = true;
    for (size_t i = 0; ok && i < FACE_COUNT; i++) {
        file_names += strspn(file_names, " ");
        char *file_name = rt_format("%.*s", (int)strcspn(file_names, " "), file_names);
        file_names += strlen(file_name);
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

static void add_background_color(TakeBuilder *take, const XmlElement *scene_xml) {
    const Vec3 default_blue = {100, 150, 230};
    Vec3 srgb = xml_vector(xml_child(scene_xml, "sky-color"), "rgb", default_blue);
    Vec3 linear = {rt_linear_from_srgb(srgb.x / 255), rt_linear_from_srgb(srgb.y / 255),
                   rt_linear_from_srgb(srgb.z / 255)};
    char text[COLOR_TEXT_SIZE];
    rt_color_format(linear, text);
    rt_properties_put_text(take_builder_props(take, HEADER_ITEM), "background", text);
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
