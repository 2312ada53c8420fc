// A track's sky box, as the six pictures that a take's header names.
#include <string.h>

#include "base/color.h"
#include "import/stk/stk.h"
#include "model/image.h"

enum { FACES = 6 };

static bool turn_anticlockwise(Bytes *content, Report *report) {
    Image image;
    if (!image_decode(rt_bytes_cursor(content), &image, report))
        return false;
    Image turned = image_allocate(image.height, image.width);
    for (int y = 0; y < turned.height; y++) {
        for (int x = 0; x < turned.width; x++)
            memcpy(image_pixel(&turned, x, y), image_pixel(&image, image.width - 1 - y, x), 4);
    }
    bool encoded = image_encode_png(&turned, content, report);
    free(image.pixels);
    free(turned.pixels);
    return encoded;
}

static bool load_faces(StkModelBuilder *art, const char *names, Bytes faces[FACES]) {
    for (size_t i = 0; i < FACES; i++) {
        names += strspn(names, " ");
        char *name = rt_format("%.*s", (int)strcspn(names, " "), names);
        names += strlen(name);
        bool loaded = art_texture_file(art, art->home, name, &faces[i]);
        // The game stores the top and bottom on their sides.
        if (loaded && i < 2 && !turn_anticlockwise(&faces[i], art->report)) {
            loaded = rt_fail_in(art->report, "the sky's %s", name);
            art_complain(art);
        }
        free(name);
        if (!loaded)
            return false;
    }
    return true;
}

void stk_add_sky(TakeBuilder *draft, StkModelBuilder *art, const XmlElement *scene) {
    static const char *const keys[FACES] = {"sky.up",   "sky.down", "sky.right",
                                            "sky.left", "sky.back", "sky.front"};
    const char *names = xml_text(xml_child(scene, "sky-box"), "texture", NULL);
    Bytes faces[FACES] = {{0}};
    bool loaded = names && load_faces(art, names, faces);
    for (size_t i = 0; i < FACES; i++) {
        if (!loaded) {
            rt_bytes_free(&faces[i]);
            continue;
        }
        const char *type = image_mime_type(rt_bytes_cursor(&faces[i]));
        char *name = rt_format("sky-%s.%s", keys[i] + 4, strchr(type, '/') + 1);
        int asset = take_builder_find_or_add(draft, KIND_ASSET, name);
        draft->items.items[asset].content = faces[i];
        rt_properties_put_text(take_builder_props(draft, HEADER_ITEM), keys[i], name);
        free(name);
    }
    if (!loaded) {
        Vec3 color = xml_vector(xml_child(scene, "sky-color"), "rgb", (Vec3){100, 150, 230});
        char text[8];
        rt_color_format((Vec3){rt_linear_from_srgb(color.x / 255),
                               rt_linear_from_srgb(color.y / 255),
                               rt_linear_from_srgb(color.z / 255)},
                        text);
        rt_properties_put_text(take_builder_props(draft, HEADER_ITEM), "background", text);
    }
}
