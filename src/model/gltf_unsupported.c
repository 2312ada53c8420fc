// Finds the features of a glTF that would change how it looks, and that Retake does not draw.
#include <glib.h>
#include <string.h>

#include "base/choices.h"
#include "base/json.h"
#include "base/names.h"
#include "model/gltf.h"
#include "model/gltf_material.h"
#include "model/gltf_material_keys.h"

// These extensions need no warning. Each is drawn, or describes nothing visible, or must come with
// a plain fallback unless the file requires it.
static const char *const harmless_extensions[] = {
    "KHR_lights_punctual",
    "KHR_texture_transform",
    "KHR_materials_unlit",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_ior",
    "KHR_materials_volume",
    "KHR_materials_clearcoat",
    "KHR_materials_sheen",
    "KHR_materials_variants",
    "KHR_node_visibility",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "KHR_texture_basisu",
    "EXT_texture_webp",
    "EXT_texture_avif",
    "MSFT_texture_dds",
    "MSFT_lod",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    GLTF_DRACO_EXTENSION,
    GLTF_INSTANCING_EXTENSION,
};

// The textures of those extensions that are not drawn. Their factors alone apply.
static const char *const unsupported_textures[] = {"clearcoatRoughnessTexture",
                                                   "clearcoatNormalTexture",
                                                   "sheenRoughnessTexture", "thicknessTexture"};

typedef struct {
    const char *name;
    const char *description; // what the user will miss, or NULL if the name says so
    const char *key;         // if not NULL, the extension has no effect while this factor is 0
} UnsupportedExtension;

static const UnsupportedExtension unsupported_extensions[] = {
    {.name = "KHR_materials_iridescence", .key = "iridescenceFactor"},
    {.name = "KHR_materials_anisotropy", .key = "anisotropyStrength"},
    {.name = "KHR_materials_dispersion", .key = "dispersion"},
    {.name = "KHR_materials_diffuse_transmission", .key = "diffuseTransmissionFactor"},
    {.name = GLTF_POINTER_EXTENSION, .description = "animation of anything but a field of view"},
};

// A value this close to its default counts as the default.
static const double DEFAULT_TOLERANCE = 1e-3;

enum { MAX_LIST_LENGTH = 800 }; // characters, so that the warning fits in a Report

// The unsupported features found so far.
typedef struct {
    NameMap names; // a set, whose values mean nothing
    Bytes text;    // for the warning, with no terminator
} FeatureList;

static void append_text(Bytes *bytes, const char *text) {
    rt_bytes_put(bytes, text, strlen(text));
}

// `description` may be NULL.
static void add_feature(FeatureList *features, const char *name, const char *description) {
    if (rt_name_map_find(&features->names, name) >= 0)
        return;
    rt_name_map_set(&features->names, name, 0);
    if (features->text.count)
        append_text(&features->text, ", ");
    append_text(&features->text, name);
    if (description) {
        append_text(&features->text, " (");
        append_text(&features->text, description);
        append_text(&features->text, ")");
    }
}

// `extension` is the object that one use of the extension holds.
static bool is_supported(const char *name, const json_t *extension) {
    if (strcmp(name, GLTF_POINTER_EXTENSION) == 0) {
        const char *pointer = json_string_value(json_object_get(extension, "pointer"));
        return pointer && strstr(pointer, "/perspective/yfov");
    }
    for (size_t i = 0; i < COUNT_OF(harmless_extensions); i++) {
        if (strcmp(name, harmless_extensions[i]) == 0)
            return true;
    }
    return json_object_size(extension) == 0; // an empty object leaves everything at its default
}

// An extension that is not in the table gets no description and no key.
static UnsupportedExtension describe_extension(const char *name) {
    for (size_t i = 0; i < COUNT_OF(unsupported_extensions); i++) {
        if (strcmp(name, unsupported_extensions[i].name) == 0)
            return unsupported_extensions[i];
    }
    return (UnsupportedExtension){.name = name};
}

static void check_extension(FeatureList *features, const char *name, const json_t *extension) {
    UnsupportedExtension entry = describe_extension(name);
    if (entry.key && fabs(glb_number(extension, entry.key, 0)) < DEFAULT_TOLERANCE)
        return;
    for (size_t i = 0; i < COUNT_OF(unsupported_textures); i++) {
        if (json_object_get(extension, unsupported_textures[i]))
            add_feature(features, unsupported_textures[i], NULL);
    }
    if (!is_supported(name, extension))
        add_feature(features, name, entry.description);
}

// Finds the extras that are meant for Retake, but are misspelt or have a value that it cannot use.
static void check_extras(FeatureList *features, json_t *extras) {
    static const char *const known_keys[] = {
        "retake_billboard",   "retake_blend",     "retake_drive",  "retake_effect",
        "retake_fade",        "retake_gloss_map", "retake_glow",   "retake_glow_boost",
        "retake_layers",      "retake_lightmap",  "retake_radius", "retake_scroll",
        "retake_scroll_step", "retake_shadow",    "retake_stages", NULL};
    const char *key;
    json_t *value;
    json_object_foreach (extras, key, value) {
        if (g_str_has_prefix(key, "retake_") && rt_choices_find(known_keys, key) == NO_CHOICE)
            add_feature(features, key, NULL);
    }
    if (json_object_get(extras, "retake_blend") &&
        !glb_string_equals(extras, "retake_blend", "add"))
        add_feature(features, "a retake_blend other than add", NULL);
    const json_t *scroll = json_object_get(extras, "retake_scroll");
    if (scroll && json_array_size(scroll) != 2)
        add_feature(features, "a retake_scroll that is not two numbers", NULL);
    size_t i;
    json_array_foreach (json_object_get(extras, "retake_layers"), i, value) {
        const json_t *blend = json_object_get(value, "blend");
        if (blend && rt_choices_find(gltf_layer_blend_names, json_string_value(blend)) == NO_CHOICE)
            add_feature(features, "a layer's blend other than blend, multiply, add or emit", NULL);
    }
}

// Walks the whole document, since its "extensionsUsed" is often out of date.
static void check_extensions_within(FeatureList *features, json_t *value) {
    const char *key;
    json_t *child;
    size_t i;
    json_object_foreach (json_object_get(value, "extensions"), key, child)
        check_extension(features, key, child);
    check_extras(features, json_object_get(value, "extras"));
    json_object_foreach (value, key, child) {
        if (strcmp(key, "extras") != 0 && strcmp(key, "extensions") != 0)
            check_extensions_within(features, child);
    }
    json_array_foreach (value, i, child)
        check_extensions_within(features, child);
}

static void check_primitive(FeatureList *features, const json_t *primitive) {
    size_t i;
    const json_t *target;
    json_array_foreach (json_object_get(primitive, "targets"), i, target) {
        if (json_object_get(target, "COLOR_0") || json_object_get(target, "TEXCOORD_0"))
            add_feature(features, "morphing of colours and texture coordinates", NULL);
    }
}

static void check_document(FeatureList *features, json_t *json) {
    check_extensions_within(features, json);
    size_t i, j;
    const json_t *mesh, *primitive, *material;
    json_array_foreach (json_object_get(json, "meshes"), i, mesh) {
        json_array_foreach (json_object_get(mesh, "primitives"), j, primitive)
            check_primitive(features, primitive);
    }
    json_array_foreach (json_object_get(json, "materials"), i, material) {
        if (gltf_has_too_many_uv_mappings(material))
            add_feature(features,
                        "a fourth set or transform of texture coordinates in one material", NULL);
        if (json_array_size(rt_json_get_path(material, GLTF_LAYERS_PATH)) > MAX_TEXTURE_LAYERS)
            add_feature(features, "a fourth layer in one material", NULL);
    }
}

void gltf_warn_of_unsupported(ByteCursor packed, const char *model_name, Report *report) {
    Glb glb;
    Report ignored_report = {0};
    if (!glb_parse(packed, &glb, &ignored_report))
        return;
    FeatureList features = {0};
    check_document(&features, glb.json);
    if (features.text.has_failed)
        rt_out_of_memory();
    if (features.text.count)
        rt_warn(report, "%s is drawn without these, which Retake does not support: %.*s",
                model_name, (int)fmin((double)features.text.count, MAX_LIST_LENGTH),
                features.text.items);
    rt_name_map_free(&features.names);
    rt_bytes_free(&features.text);
    glb_free(&glb);
}
