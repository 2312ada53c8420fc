// Writes materials and lights as glTF, with the extensions that they need.
#include <assert.h>
#include <string.h>

#include "base/json.h"
#include "model/gltf_names.h"
#include "model/gltf_writer.h"

static void declare_extension_used(json_t *document, const char *name) {
    size_t i;
    const json_t *used_name;
    json_array_foreach (json_object_get(document, "extensionsUsed"), i, used_name) {
        if (strcmp(json_string_value(used_name), name) == 0)
            return;
    }
    glb_adopt_item(document, "extensionsUsed", json_string(name));
}

void gltf_adopt_extension(GltfWriter *writer, json_t *object, const char *name, json_t *value) {
    char *key_path = rt_format("extensions.%s", name);
    rt_json_set_path(object, key_path, value);
    free(key_path);
    declare_extension_used(writer->json, name);
}

// Adds the texture and its sampler to the file, and returns the texture's index.
static int write_texture(GltfWriter *writer, const MaterialTexture *texture) {
    static const int wrap_modes[] = {[WRAP_REPEAT] = GLTF_REPEAT,
                                     [WRAP_CLAMP] = GLTF_CLAMP_TO_EDGE,
                                     [WRAP_MIRROR] = GLTF_MIRRORED_REPEAT};
    json_t *sampler = json_pack("{si si}", "wrapS", wrap_modes[texture->wrap[0]], "wrapT",
                                wrap_modes[texture->wrap[1]]);
    if (texture->is_pixelated)
        json_object_set_new(sampler, "magFilter", json_integer(GLTF_NEAREST));
    int sampler_index = glb_adopt_item(writer->json, "samplers", sampler);
    json_t *json = json_pack("{si si}", "source", texture->image, "sampler", sampler_index);
    return glb_adopt_item(writer->json, "textures", json);
}

// `json` is the material's.
static void write_textures(GltfWriter *writer, json_t *json, const Material *material) {
    static const char *const key_paths[TEXTURE_SLOT_COUNT] = {
        [TEXTURE_BASE_COLOR] = "pbrMetallicRoughness.baseColorTexture",
        [TEXTURE_METALLIC_ROUGHNESS] = "pbrMetallicRoughness.metallicRoughnessTexture",
        [TEXTURE_NORMAL] = "normalTexture",
        [TEXTURE_OCCLUSION] = "occlusionTexture",
        [TEXTURE_EMISSIVE] = "emissiveTexture",
    };
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        const MaterialTexture *texture = &material->textures[slot];
        if (!texture->is_present)
            continue;
        int index = write_texture(writer, texture);
        int uv_set = texture->uses_second_uv ? 1 : 0;
        rt_json_set_path(json, key_paths[slot],
                         json_pack("{si si}", "index", index, "texCoord", uv_set));
    }
    if (material->textures[TEXTURE_NORMAL].is_present)
        rt_json_set_path(json, "normalTexture.scale", json_real(material->normal_scale));
    if (material->textures[TEXTURE_OCCLUSION].is_present)
        rt_json_set_path(json, "occlusionTexture.strength",
                         json_real(material->occlusion_strength));
}

// glTF splits a bright colour into components from 0 to 1, and a strength. Returns the components
// as a new array.
static json_t *split_color(Vec3 color, double *strength) {
    *strength = fmax(fmax(color.x, 1e-9), fmax(color.y, color.z));
    return json_pack("[fff]", color.x / *strength, color.y / *strength, color.z / *strength);
}

// The properties that glTF lacks go in the material's "extras".
static void write_extras(json_t *json, const Material *material) {
    const double *scroll = material->uv_scroll_per_second;
    if (material->alpha_mode == ALPHA_ADDITIVE)
        rt_json_set_path(json, "extras.retake_blend", json_string("add"));
    if (scroll[0] != 0 || scroll[1] != 0)
        rt_json_set_path(json, "extras.retake_scroll", rt_json_number_array(scroll, 2));
    if (material->uv_scroll_step_seconds > 0)
        rt_json_set_path(json, "extras.retake_scroll_step",
                         json_real(material->uv_scroll_step_seconds));
}

void gltf_write_material(GltfWriter *writer, const Material *material) {
    static const char *const alpha_mode_names[] = {[ALPHA_OPAQUE] = "OPAQUE",
                                                   [ALPHA_CUTOUT] = "MASK",
                                                   [ALPHA_BLEND] = "BLEND",
                                                   [ALPHA_ADDITIVE] = "BLEND"};
    Vec3 color = material->base_color;
    json_t *pbr = json_pack("{s[ffff] sf sf}", "baseColorFactor", color.x, color.y, color.z,
                            material->opacity, "metallicFactor", material->metallic,
                            "roughnessFactor", material->roughness);
    json_t *json =
        json_pack("{so ss sb}", "pbrMetallicRoughness", pbr, "alphaMode",
                  alpha_mode_names[material->alpha_mode], "doubleSided", material->is_double_sided);
    write_textures(writer, json, material);
    if (vec_length(material->emissive) > 0) {
        double strength;
        json_object_set_new(json, "emissiveFactor", split_color(material->emissive, &strength));
        gltf_adopt_extension(writer, json, "KHR_materials_emissive_strength",
                             json_pack("{sf}", "emissiveStrength", strength));
    }
    if (material->alpha_mode == ALPHA_CUTOUT)
        json_object_set_new(json, "alphaCutoff", json_real(material->alpha_cutoff));
    write_extras(json, material);
    if (material->is_unlit)
        gltf_adopt_extension(writer, json, "KHR_materials_unlit", json_object());
    else if (material->specular < 1)
        gltf_adopt_extension(writer, json, "KHR_materials_specular",
                             json_pack("{sf}", "specularFactor", material->specular));
    glb_adopt_item(writer->json, "materials", json);
}

void gltf_write_light(GltfWriter *writer, json_t *node, const Light *light) {
    assert(light->kind != LIGHT_NONE);
    double strength;
    json_t *color = split_color(light->color, &strength);
    json_t *json = json_pack("{ss so sf}", "type", gltf_light_type_names[light->kind], "color",
                             color, "intensity", strength * PI);
    if (light->kind != LIGHT_DIRECTIONAL)
        json_object_set_new(json, "range", json_real(light->range));
    if (light->kind == LIGHT_SPOT)
        json_object_set_new(json, "spot",
                            json_pack("{sf sf}", "innerConeAngle", light->inner_cone_radians,
                                      "outerConeAngle", light->outer_cone_radians));
    if (!glb_extension(writer->json, GLTF_LIGHTS_EXTENSION))
        gltf_adopt_extension(writer, writer->json, GLTF_LIGHTS_EXTENSION, json_object());
    json_t *extension =
        json_object_get(json_object_get(writer->json, "extensions"), GLTF_LIGHTS_EXTENSION);
    int index = glb_adopt_item(extension, "lights", json);
    gltf_adopt_extension(writer, node, GLTF_LIGHTS_EXTENSION, json_pack("{si}", "light", index));
}
