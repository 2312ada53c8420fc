// Materials and lights, as glTF has them.
#include <string.h>

#include "base/json.h"
#include "model/gltf_writer.h"

static void use_extension(json_t *json, const char *name) {
    size_t i;
    const json_t *used;
    json_array_foreach (json_object_get(json, "extensionsUsed"), i, used) {
        if (strcmp(json_string_value(used), name) == 0)
            return;
    }
    glb_adopt_item(json, "extensionsUsed", json_string(name));
}

static void write_map(json_t *json, json_t *material, const char *path,
                      const MaterialTexture *map) {
    static const int wraps[] = {[WRAP_REPEAT] = GLTF_REPEAT,
                                [WRAP_CLAMP] = GLTF_CLAMP_TO_EDGE,
                                [WRAP_MIRROR] = GLTF_MIRRORED_REPEAT};
    if (!map->is_present)
        return;
    json_t *sampler =
        json_pack("{si si}", "wrapS", wraps[map->wrap[0]], "wrapT", wraps[map->wrap[1]]);
    if (map->is_pixelated)
        json_object_set_new(sampler, "magFilter", json_integer(GLTF_NEAREST));
    json_t *texture = json_pack("{si si}", "source", map->image, "sampler",
                                glb_adopt_item(json, "samplers", sampler));
    rt_json_set_path(material, path,
                     json_pack("{si si}", "index", glb_adopt_item(json, "textures", texture),
                               "texCoord", map->uses_second_uv));
}

void gltf_adopt_extension(json_t *json, json_t *object, const char *name, json_t *value) {
    char *path = rt_format("extensions.%s", name);
    rt_json_set_path(object, path, value);
    use_extension(json, name);
    free(path);
}

// glTF wants a colour within 0 to 1, and its strength apart.
static json_t *hue_of(Vec3 color, double *strength) {
    *strength = fmax(fmax(color.x, 1e-9), fmax(color.y, color.z));
    return json_pack("[fff]", color.x / *strength, color.y / *strength, color.z / *strength);
}

void gltf_write_material(json_t *json, const Material *material) {
    static const char *const modes[] = {[ALPHA_OPAQUE] = "OPAQUE",
                                        [ALPHA_CUTOUT] = "MASK",
                                        [ALPHA_BLEND] = "BLEND",
                                        [ALPHA_ADDITIVE] = "BLEND"};
    Vec3 color = material->base_color;
    json_t *out = json_pack("{s{s[ffff] sf sf} ss sb}", "pbrMetallicRoughness", "baseColorFactor",
                            color.x, color.y, color.z, material->opacity, "metallicFactor",
                            material->metallic, "roughnessFactor", material->roughness, "alphaMode",
                            modes[material->alpha_mode], "doubleSided", material->is_double_sided);
    write_map(json, out, "pbrMetallicRoughness.baseColorTexture",
              &material->textures[TEXTURE_BASE_COLOR]);
    write_map(json, out, "pbrMetallicRoughness.metallicRoughnessTexture",
              &material->textures[TEXTURE_METALLIC_ROUGHNESS]);
    write_map(json, out, "normalTexture", &material->textures[TEXTURE_NORMAL]);
    write_map(json, out, "occlusionTexture", &material->textures[TEXTURE_OCCLUSION]);
    write_map(json, out, "emissiveTexture", &material->textures[TEXTURE_EMISSIVE]);
    if (material->textures[TEXTURE_NORMAL].is_present)
        rt_json_set_path(out, "normalTexture.scale", json_real(material->normal_scale));
    if (material->textures[TEXTURE_OCCLUSION].is_present)
        rt_json_set_path(out, "occlusionTexture.strength", json_real(material->occlusion_strength));
    if (vec_length(material->emissive) > 0) {
        double strength;
        json_object_set_new(out, "emissiveFactor", hue_of(material->emissive, &strength));
        gltf_adopt_extension(json, out, "KHR_materials_emissive_strength",
                             json_pack("{sf}", "emissiveStrength", strength));
    }
    if (material->alpha_mode == ALPHA_CUTOUT)
        json_object_set_new(out, "alphaCutoff", json_real(material->alpha_cutoff));
    if (material->alpha_mode == ALPHA_ADDITIVE)
        rt_json_set_path(out, "extras.retake_blend", json_string("add"));
    if (material->uv_scroll_per_second[0] != 0 || material->uv_scroll_per_second[1] != 0)
        rt_json_set_path(out, "extras.retake_scroll",
                         rt_json_number_array(material->uv_scroll_per_second, 2));
    if (material->uv_scroll_step_seconds > 0)
        rt_json_set_path(out, "extras.retake_scroll_step",
                         json_real(material->uv_scroll_step_seconds));
    if (material->is_unlit)
        gltf_adopt_extension(json, out, "KHR_materials_unlit", json_object());
    else if (material->specular < 1)
        gltf_adopt_extension(json, out, "KHR_materials_specular",
                             json_pack("{sf}", "specularFactor", material->specular));
    glb_adopt_item(json, "materials", out);
}

void gltf_write_light(json_t *json, json_t *node, const Light *light) {
    static const char name[] = "KHR_lights_punctual";
    static const char *const types[] = {
        [LIGHT_DIRECTIONAL] = "directional", [LIGHT_POINT] = "point", [LIGHT_SPOT] = "spot"};
    double strength;
    json_t *hue = hue_of(light->color, &strength);
    json_t *out = json_pack("{ss so sf}", "type", types[light->kind], "color", hue, "intensity",
                            strength * PI);
    if (light->kind != LIGHT_DIRECTIONAL)
        json_object_set_new(out, "range", json_real(light->range));
    if (light->kind == LIGHT_SPOT)
        json_object_set_new(out, "spot",
                            json_pack("{sf sf}", "innerConeAngle", light->inner_cone_radians,
                                      "outerConeAngle", light->outer_cone_radians));
    if (!glb_extension(json, name))
        gltf_adopt_extension(json, json, name, json_object());
    json_t *lights = json_object_get(json_object_get(json, "extensions"), name);
    gltf_adopt_extension(json, node, name,
                         json_pack("{si}", "light", glb_adopt_item(lights, "lights", out)));
}
