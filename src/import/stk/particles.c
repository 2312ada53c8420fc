// Translates a track's <particle-emitter>, and the file that it names, into a node's effect.
#include "base/color.h"
#include "import/stk/stk.h"
#include "import/stk/textures.h"

// Returns NULL after a warning.
static XmlElement *load_kind(StkModelBuilder *builder, const char *folder, const char *name) {
    char *path = stk_find_in_folder(folder, name);
    if (!path)
        path = stk_find_in_folder(builder->own_folder, name);
    if (!path)
        path = stk_find_in_roots(builder->folders, "gfx", name);
    XmlElement *kind =
        path ? xml_load(path, &builder->folders->allowed_paths, builder->report) : NULL;
    if (!path)
        rt_fail(builder->report, "the particles %s are missing", name);
    if (!kind)
        stk_builder_warn_of_failure(builder);
    free(path);
    return kind;
}

static json_t *vector_json(Vec3 v, double limit) {
    return json_pack("[fff]", clamp(v.x, -limit, limit), clamp(v.y, -limit, limit),
                     clamp(v.z, -limit, limit));
}

static json_t *color_json(Vec3 srgb) {
    char text[COLOR_TEXT_SIZE];
    rt_color_format((Vec3){rt_linear_from_srgb(srgb.x / 255), rt_linear_from_srgb(srgb.y / 255),
                           rt_linear_from_srgb(srgb.z / 255)},
                    text);
    return json_string(text);
}

// The full extents of the space in which particles start.
static Vec3 read_box(const XmlElement *kind) {
    const double cube_per_radius = 1.6; // a cube with this side has the volume of the sphere
    if (xml_text_equals(kind, "emitter", "sphere"))
        return vec_scale(UNIT_SCALE, cube_per_radius * fabs(xml_number(kind, "radius", 0.5)));
    if (!xml_text_equals(kind, "emitter", "box"))
        return (Vec3){0};
    return (Vec3){fabs(xml_number(kind, "box_x", 0.5)), fabs(xml_number(kind, "box_y", 0.5)),
                  fabs(xml_number(kind, "box_z", 0.5))};
}

// The game has its times in milliseconds. Its particles get no light, and shrink to nothing unless
// a factor says otherwise.
static json_t *make_effect(const XmlElement *kind, const XmlElement *emitter, bool is_additive) {
    const XmlElement *size = xml_child(kind, "size"), *lifetime = xml_child(kind, "lifetime");
    const XmlElement *velocity = xml_child(kind, "velocity"), *color = xml_child(kind, "color");
    const double max_size = clamp(xml_number(size, "max", 0.5), 1e-3, 1e3);
    const double max_seconds =
        clamp(xml_number(lifetime, "max", 600) / 1000, 0.01, MAX_EFFECT_SECONDS);
    // Retake varies size, speed and life by one fraction. This is the mean of the game's two.
    const double variation = clamp(1 - (xml_number(size, "min", 0.5) / max_size +
                                        xml_number(lifetime, "min", 400) / 1000 / max_seconds) /
                                           2,
                                   0, 0.8);
    const double mean_share = 1 - variation / 2;
    const Vec3 per_millisecond = {xml_number(velocity, "x", 0), xml_number(velocity, "y", 0),
                                  xml_number(velocity, "z", 0)};
    json_t *effect = json_pack(
        "{ss sf sf sf sf sf sf sf sb so so sf}", "kind", "particles", "size", max_size, "seconds",
        max_seconds, "variation", variation, "rate",
        clamp(xml_number(xml_child(kind, "rate"), "max", 10) / mean_share, 0, 1e5), "growth",
        clamp(xml_number(size, "x-increase-factor", 0) - 1, -1, 1000), "spread",
        clamp(xml_number(xml_child(kind, "spreading"), "angle", 0), 0, 180), "glow", 1.0,
        "additive", is_additive, "velocity",
        vector_json(vec_scale(stk_convert_vector(per_millisecond), 1000 / mean_share), 1e4), "box",
        vector_json(read_box(kind), 1e4), "max_distance",
        clamp(xml_number(emitter, "clip_distance", 0), 0, 1e6));
    const Vec3 white = {255, 255, 255};
    const Vec3 first = xml_vector(color, "min", white), last = xml_vector(color, "max", white);
    if (vec_distance(first, last) > 0) {
        json_object_set_new(effect, "color", color_json(first));
        json_object_set_new(effect, "end_color", color_json(last));
    }
    return effect;
}

bool stk_read_emitter(StkModelBuilder *builder, const char *folder, const XmlElement *emitter,
                      Node *node) {
    const bool waits_for_script = *xml_text(emitter, "conditions", "") ||
                                  xml_text_equals(emitter, "auto_emit", "false") ||
                                  xml_text_equals(emitter, "auto_emit", "N");
    XmlElement *kind =
        waits_for_script ? NULL : load_kind(builder, folder, xml_text(emitter, "kind", ""));
    if (!kind)
        return false;
    const char *texture_name = xml_text(xml_child(kind, "material"), "file", "");
    const XmlElement *entry = stk_builder_find_entry(builder, folder, texture_name);
    node->effect_texture = stk_get_texture(builder, folder, texture_name, entry);
    node->effect_texture.wrap[0] = node->effect_texture.wrap[1] = WRAP_CLAMP;
    if (node->effect_texture.is_present)
        node->effect = make_effect(kind, emitter, xml_text_equals(entry, "shader", "additive"));
    xml_destroy(kind);
    return node->effect != NULL;
}
