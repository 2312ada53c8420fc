// Loads each texture once, with its mask in its alpha and in its kart's colour.
#include "import/stk/textures.h"

#include <glib.h>

#include "base/color.h"
#include "os/path.h"

// Returns the path for free(), or NULL after a warning.
static char *find_texture_file(StkModelBuilder *builder, const char *folder, const char *name) {
    static const char *const shared_texture_folders[] = STK_SHARED_TEXTURE_FOLDERS;
    const char *base_name = os_path_base_name(name);
    char *path = stk_find_in_folder(folder, base_name);
    if (!path)
        path = stk_find_in_folder(builder->own_folder, base_name);
    for (size_t i = 0; !path && i < COUNT_OF(shared_texture_folders); i++)
        path = stk_find_in_roots(builder->folders, shared_texture_folders[i], base_name);
    if (!path) {
        rt_fail(builder->report, "the texture %s is missing", base_name);
        stk_builder_warn_of_failure(builder);
    }
    return path;
}

// Warns if it fails.
static bool read_image_file(StkModelBuilder *builder, const char *path, Bytes *content) {
    if (stk_builder_read_file(builder, path, content)) {
        if (image_mime_type(rt_bytes_cursor(content)))
            return true;
        rt_bytes_free(content);
        rt_fail(builder->report, "%s: not a PNG, JPEG or WebP picture", path);
    }
    stk_builder_warn_of_failure(builder);
    return false;
}

bool stk_read_texture_file(StkModelBuilder *builder, const char *folder, const char *name,
                           Bytes *content) {
    char *path = find_texture_file(builder, folder, name);
    bool ok = path && read_image_file(builder, path, content);
    free(path);
    return ok;
}

bool stk_decode_texture(StkModelBuilder *builder, const char *folder, const char *name,
                        Image *image) {
    Bytes file = {0};
    if (!stk_read_texture_file(builder, folder, name, &file))
        return false;
    const bool is_decoded = image_decode(rt_bytes_cursor(&file), image, builder->report);
    rt_bytes_free(&file);
    if (!is_decoded) {
        rt_fail_in(builder->report, "the texture %s", name);
        stk_builder_warn_of_failure(builder);
    }
    return is_decoded;
}

// The picture that an attribute of the entry names, at the size of `image`. It may have no pixels.
static Image load_mask(StkModelBuilder *builder, const char *folder, const XmlElement *entry,
                       const char *attribute, const Image *image) {
    const char *name = xml_text(entry, attribute, "");
    Image mask = {0};
    if (*name && stk_decode_texture(builder, folder, name, &mask))
        image_resize(&mask, image->width, image->height);
    return mask;
}

// A kart has its driver's hue. A track's object has one of those that its material lists: the game
// draws lots for each object, and this takes the first. 0 leaves the texture as it is.
static double choose_hue(const StkModelBuilder *builder, const XmlElement *entry) {
    if (!xml_text_equals(entry, "colorizable", "Y"))
        return 0;
    return builder->is_kart ? builder->kart_hue : xml_number(entry, "hue-settings", 0);
}

// Works on the HSV of the linear colour, whose value stays as it is.
static void replace_hue(uint8_t *pixel, double hue, double min_saturation) {
    const double value = rt_linear_from_srgb(MAX(pixel[0], MAX(pixel[1], pixel[2])) / 255.0);
    const double lowest = rt_linear_from_srgb(MIN(pixel[0], MIN(pixel[1], pixel[2])) / 255.0);
    const double saturation = fmax(value > 0 ? 1 - lowest / value : 0, min_saturation);
    for (int channel = 0; channel < 3; channel++) {
        const double from_primary = fabs(remainder(hue - channel / 3.0, 1)); // in turns
        const double shortfall = clamp(6 * from_primary - 1, 0, 1);
        pixel[channel] =
            (uint8_t)lround(255 * rt_srgb_from_linear(value * (1 - saturation * shortfall)));
    }
}

static void colorize(StkModelBuilder *builder, const char *folder, const XmlElement *entry,
                     Image *image) {
    const double hue = choose_hue(builder, entry);
    const bool is_cutout =
        xml_text_equals(entry, "shader", "alphatest") || xml_text_equals(entry, "shader", "grass");
    const double min_saturation =
        is_cutout ? 0 : clamp(xml_number(entry, "colorization-factor", 0), 0, 1);
    Image mask =
        is_cutout ? (Image){0} : load_mask(builder, folder, entry, "colorization-mask", image);
    for (size_t i = 0; i < image_pixel_count(image); i++) {
        if (!mask.pixels || mask.pixels[4 * i + 3] <= UINT8_MAX / 2)
            replace_hue(image->pixels + 4 * i, hue, min_saturation);
    }
    image_free(&mask);
}

// `content` is encoded, and stays as it is after a warning.
static void apply_entry(StkModelBuilder *builder, const char *folder, const XmlElement *entry,
                        Bytes *content) {
    const bool has_hue = choose_hue(builder, entry) > 0;
    if (!has_hue && !xml_text(entry, "mask", NULL))
        return;
    Image image = {0};
    bool is_applied = image_decode(rt_bytes_cursor(content), &image, builder->report);
    if (is_applied) {
        Image mask = load_mask(builder, folder, entry, "mask", &image);
        for (size_t i = 0; mask.pixels && i < image_pixel_count(&image); i++)
            image.pixels[4 * i + 3] = mask.pixels[4 * i];
        image_free(&mask);
        if (has_hue)
            colorize(builder, folder, entry, &image);
        is_applied = image_encode_png(&image, content, builder->report);
    }
    image_free(&image);
    if (!is_applied) {
        rt_fail_in(builder->report, "the material %s", xml_text(entry, "name", ""));
        stk_builder_warn_of_failure(builder);
    }
}

static WrapMode read_wrap_mode(const XmlElement *entry, const char *clamp_attribute) {
    return xml_text_equals(entry, clamp_attribute, "Y") ? WRAP_CLAMP : WRAP_REPEAT;
}

MaterialTexture stk_get_texture(StkModelBuilder *builder, const char *folder, const char *name,
                                const XmlElement *entry) {
    char *path = *name ? find_texture_file(builder, folder, name) : NULL;
    if (!path)
        return (MaterialTexture){0};
    int image = rt_name_map_find(&builder->image_indices, path);
    Bytes content = {0};
    if (image < 0 && read_image_file(builder, path, &content)) {
        apply_entry(builder, folder, entry, &content);
        image = model_add_image(&builder->model, rt_bytes_cursor(&content));
        rt_name_map_set(&builder->image_indices, path, image);
    }
    rt_bytes_free(&content);
    free(path);
    return (MaterialTexture){
        .is_present = image >= 0,
        .image = image,
        .wrap = {read_wrap_mode(entry, "clampU"), read_wrap_mode(entry, "clampV")}};
}
