// Finds what a glTF holds that would change its picture, and that Retake does not draw.
#include <string.h>

#include "base/names.h"
#include "base/word_list.h"
#include "io/settings_json.h"
#include "model/gltf.h"
#include "model/gltf_mesh.h"

// Those that are drawn, those that describe nothing to be seen, and those that must come with a
// plain fallback unless the file requires them.
static const char COMPLETE[] =
    "KHR_lights_punctual|KHR_texture_transform|KHR_materials_unlit|KHR_materials_emissive_strength|"
    "KHR_materials_variants|KHR_xmp|KHR_xmp_json_ld|KHR_texture_basisu|EXT_texture_webp|"
    "EXT_texture_avif|MSFT_texture_dds|MSFT_lod|EXT_meshopt_compression";

// Each of these changes nothing while `key` has its default.
static const struct Extension {
    const char *name, *effect, *key;
    double neutral;
} extensions[] = {
    {.name = "EXT_mesh_gpu_instancing", .effect = "a mesh's copies"},
    {.name = "KHR_draco_mesh_compression", .effect = "Draco meshes"},
    {.name = "KHR_materials_pbrSpecularGlossiness", .effect = "specular colour and gloss"},
    {.name = "KHR_materials_specular", .effect = "its colour and textures"},
    {.name = "KHR_materials_transmission", .effect = "clear glass", .key = "transmissionFactor"},
    {.name = "KHR_materials_volume", .effect = "thick glass", .key = "thicknessFactor"},
    {.name = "KHR_materials_clearcoat", .key = "clearcoatFactor"},
    {.name = "KHR_materials_iridescence", .key = "iridescenceFactor"},
    {.name = "KHR_materials_anisotropy", .key = "anisotropyStrength"},
    {.name = "KHR_materials_dispersion", .key = "dispersion"},
    {.name = "KHR_materials_ior", .effect = "index of refraction", .key = "ior", .neutral = 1.5},
    {.name = GLTF_POINTER_EXTENSION, .effect = "animation of anything but a field of view"},
};

typedef struct {
    NameMap found;
    Bytes list; // of them, for the message
} Omissions;

static void omit(Omissions *omissions, const char *name, const char *effect) {
    if (rt_name_map_find(&omissions->found, name) >= 0)
        return;
    rt_name_map_set(&omissions->found, name, 0);
    const char *comma = omissions->list.count ? ", " : "";
    char *text =
        effect ? rt_format("%s%s (%s)", comma, name, effect) : rt_format("%s%s", comma, name);
    rt_bytes_put(&omissions->list, text, strlen(text));
    free(text);
}

static bool has_plain_specular(const json_t *use) {
    double color[3] = {1, 1, 1};
    rt_json_get_numbers(json_object_get(use, "specularColorFactor"), color, 3);
    return vec_distance(vec_load(color), UNIT_SCALE) < 1e-3 &&
           !json_object_get(use, "specularTexture") &&
           !json_object_get(use, "specularColorTexture");
}

static bool is_drawn(const char *name, const json_t *use) {
    if (strcmp(name, "KHR_materials_specular") == 0)
        return has_plain_specular(use);
    if (strcmp(name, GLTF_POINTER_EXTENSION) == 0) {
        const char *pointer = json_string_value(json_object_get(use, "pointer"));
        return pointer && strstr(pointer, "/perspective/yfov");
    }
    return !json_object_size(use) || rt_word_list_find(COMPLETE, name) >= 0;
}

static void check_extension(Omissions *omissions, const char *name, const json_t *use) {
    struct Extension known = {0};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (strcmp(name, extensions[i].name) == 0)
            known = extensions[i];
    }
    bool is_neutral =
        known.key && fabs(glb_number(use, known.key, known.neutral) - known.neutral) < 1e-3;
    if (!is_neutral && !is_drawn(name, use))
        omit(omissions, name, known.effect);
}

// It goes by what is used, since `extensionsUsed` is often stale.
static void find_extensions(Omissions *omissions, json_t *value) {
    const char *key;
    json_t *child;
    size_t i;
    json_object_foreach (json_object_get(value, "extensions"), key, child)
        check_extension(omissions, key, child);
    json_object_foreach (value, key, child) {
        if (strcmp(key, "extras") != 0 && strcmp(key, "extensions") != 0)
            find_extensions(omissions, child);
    }
    json_array_foreach (value, i, child)
        find_extensions(omissions, child);
}

static void check_primitive(Omissions *omissions, const json_t *primitive) {
    if (!gltf_is_triangles(primitive))
        omit(omissions, glb_unsigned(json_object_get(primitive, "mode"), 0) ? "lines" : "points",
             NULL);
    size_t i;
    const json_t *target;
    json_array_foreach (json_object_get(primitive, "targets"), i, target) {
        if (json_object_get(target, "COLOR_0") || json_object_get(target, "TEXCOORD_0"))
            omit(omissions, "morphing of colours and texture coordinates", NULL);
    }
}

void gltf_warn_of_unsupported(ByteCursor packed, const char *name, Report *report) {
    Glb glb;
    if (!glb_parse(packed, &glb, &(Report){0}))
        return;
    Omissions omissions = {0};
    find_extensions(&omissions, glb.json);
    size_t i, j;
    const json_t *item, *primitive;
    json_array_foreach (json_object_get(glb.json, "meshes"), i, item) {
        json_array_foreach (json_object_get(item, "primitives"), j, primitive)
            check_primitive(&omissions, primitive);
    }
    json_array_foreach (json_object_get(glb.json, "materials"), i, item) {
        if (gltf_has_third_uv_mapping(item))
            omit(&omissions, "a third set or transform of texture coordinates in one material",
                 NULL);
    }
    if (omissions.list.has_failed)
        rt_out_of_memory();
    if (omissions.list.count)
        rt_warn(report, "%s is drawn without these, which Retake does not support: %.*s", name,
                (int)fmin((double)omissions.list.count, 800), omissions.list.items);
    rt_name_map_free(&omissions.found);
    rt_bytes_free(&omissions.list);
    json_decref(glb.json);
}
