// Writes materials and lights as glTF, with the extensions that they need.
#include <assert.h>
#include <string.h>

#include "base/json.h"
#include "model/gltf_material_keys.h"
#include "model/gltf_names.h"
#include "model/gltf_stages.h"
#include "model/image.h"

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
    json_t *json = json_pack("{si}", "sampler", sampler_index);
    const json_t *image = gltf_written_item(writer, "images", texture->image);
    if (glb_string_equals(image, "mimeType", WEBP_MIME_TYPE))
        gltf_adopt_extension(writer, json, "EXT_texture_webp",
                             json_pack("{si}", "source", texture->image));
    else
        json_object_set_new(json, "source", json_integer(texture->image));
    return glb_adopt_item(writer->json, "textures", json);
}

json_t *gltf_write_texture_info(GltfWriter *writer, const MaterialTexture *texture) {
    return json_pack("{si si}", "index", write_texture(writer, texture), "texCoord",
                     texture->uv_set);
}

// Writes the factors in which `source` differs from `defaults`, a struct of the same type.
static void write_factors(json_t *json, const GltfFactor *factors, const void *source,
                          const void *defaults) {
    for (const GltfFactor *factor = factors; factor->path; factor++) {
        const double *values = (const double *)((const char *)source + factor->offset);
        const void *default_values = (const char *)defaults + factor->offset;
        if (memcmp(values, default_values, factor->count * sizeof *values) != 0)
            rt_json_set_path(json, factor->path,
                             factor->count == 1 ? json_real(*values)
                                                : rt_json_number_array(values, factor->count));
    }
}

// `json` is the material's.
static void write_textures(GltfWriter *writer, json_t *json, const Material *material) {
    json_t *layers = json_array();
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (!material->textures[slot].is_present)
            continue;
        json_t *info = gltf_write_texture_info(writer, &material->textures[slot]);
        if (slot < TEXTURE_FIRST_LAYER) {
            rt_json_set_path(json, gltf_texture_path(slot, material->has_glossiness_map), info);
            continue;
        }
        const TextureLayer *layer = &material->layers[slot - TEXTURE_FIRST_LAYER];
        json_object_set_new(info, "blend", json_string(gltf_layer_blend_names[layer->blend]));
        write_factors(info, gltf_layer_factors, layer, &TEXTURE_LAYER_DEFAULT);
        json_array_append_new(layers, info);
    }
    if (json_array_size(layers))
        rt_json_set_path(json, GLTF_LAYERS_PATH, json_incref(layers));
    json_decref(layers);
}

// glTF splits a bright colour into components from 0 to 1, and a strength. Returns the components
// as a new array.
static json_t *split_color(Vec3 color, double *strength) {
    *strength = fmax(fmax(color.x, 1e-9), fmax(color.y, color.z));
    return json_pack("[fff]", color.x / *strength, color.y / *strength, color.z / *strength);
}

static json_t *create_color_json(Vec3 color) {
    return json_pack("[fff]", color.x, color.y, color.z);
}

static json_t *create_base_color_json(const Material *material) {
    json_t *color = create_color_json(material->base_color);
    json_array_append_new(color, json_real(material->opacity));
    return color;
}

static void write_metallic_roughness(json_t *json, const Material *material) {
    json_object_set_new(json, "pbrMetallicRoughness",
                        json_pack("{so sf sf}", "baseColorFactor", create_base_color_json(material),
                                  "metallicFactor", material->metallic, "roughnessFactor",
                                  material->roughness));
    if (material->is_unlit) {
        rt_json_set_path(json, GLTF_MATERIAL_EXTENSION("unlit"), json_object());
        return;
    }
    if (material->specular < 1)
        rt_json_set_path(json, GLTF_MATERIAL_EXTENSION("specular.specularFactor"),
                         json_real(material->specular));
    const double reflectance = gltf_reflectance_of(material->refractive_index);
    const Vec3 factor = vec_scale(material->specular_color, 1 / fmax(reflectance, 1e-9));
    if (vec_distance(factor, UNIT_SCALE) > 1e-6)
        rt_json_set_path(json, GLTF_SPECULAR_COLOR_PATH, create_color_json(factor));
}

static void write_specular_glossiness(json_t *json, const Material *material) {
    rt_json_set_path(json, GLTF_SPECULAR_GLOSSINESS,
                     json_pack("{so so sf}", "diffuseFactor", create_base_color_json(material),
                               "specularFactor", create_color_json(material->specular_color),
                               "glossinessFactor", 1 - material->roughness));
}

// A glow is also written as emission, which is the nearest that other programs can show.
static void write_emission(GltfWriter *writer, json_t *json, const Material *material) {
    const MaterialTexture *base_color_map = &material->textures[TEXTURE_BASE_COLOR];
    Vec3 emissive = material->emissive;
    if (material->glow > 0) {
        emissive = vec_scale(material->base_color, material->glow);
        if (base_color_map->is_present)
            json_object_set_new(json, "emissiveTexture",
                                gltf_write_texture_info(writer, base_color_map));
    }
    if (vec_length(emissive) == 0)
        return;
    double strength;
    json_object_set_new(json, "emissiveFactor", split_color(emissive, &strength));
    rt_json_set_path(json, GLTF_EMISSIVE_STRENGTH_PATH, json_real(strength));
}

// These factors are stored with their textures, and so must not be written without those.
static Material without_unused_factors(Material material) {
    if (!material.textures[TEXTURE_NORMAL].is_present)
        material.normal_scale = MATERIAL_DEFAULT.normal_scale;
    if (!material.textures[TEXTURE_OCCLUSION].is_present)
        material.occlusion_strength = MATERIAL_DEFAULT.occlusion_strength;
    if (!material.textures[TEXTURE_LIGHTMAP].is_present)
        material.lightmap_intensity = MATERIAL_DEFAULT.lightmap_intensity;
    return material;
}

void gltf_write_material(GltfWriter *writer, const Material *material) {
    static const char *const alpha_mode_names[] = {[ALPHA_OPAQUE] = "OPAQUE",
                                                   [ALPHA_CUTOUT] = "MASK",
                                                   [ALPHA_BLEND] = "BLEND",
                                                   [ALPHA_ADDITIVE] = "BLEND"};
    json_t *json = json_pack("{ss sb}", "alphaMode", alpha_mode_names[material->alpha_mode],
                             "doubleSided", material->is_double_sided);
    if (material->has_glossiness_map)
        write_specular_glossiness(json, material);
    else
        write_metallic_roughness(json, material);
    write_textures(writer, json, material);
    write_emission(writer, json, material);
    const Material factors = without_unused_factors(*material);
    write_factors(json, gltf_material_factors, &factors, &MATERIAL_DEFAULT);
    if (material->alpha_mode == ALPHA_ADDITIVE)
        rt_json_set_path(json, "extras.retake_blend", json_string("add"));
    if (material->staged)
        rt_json_set_path(json, GLTF_STAGES_PATH, gltf_write_stages(writer, material->staged));
    const char *extension_name;
    json_t *extension;
    json_object_foreach (json_object_get(json, "extensions"), extension_name, extension)
        declare_extension_used(writer->json, extension_name);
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
    if (light->radius > 0)
        rt_json_set_path(json, "extras.retake_radius", json_real(light->radius));
    if (light->fades_linearly)
        rt_json_set_path(json, "extras.retake_fade", json_string("linear"));
    if (light->casts_no_shadow)
        rt_json_set_path(json, "extras.retake_shadow", json_false());
    if (!glb_extension(writer->json, GLTF_LIGHTS_EXTENSION))
        gltf_adopt_extension(writer, writer->json, GLTF_LIGHTS_EXTENSION, json_object());
    json_t *extension =
        json_object_get(json_object_get(writer->json, "extensions"), GLTF_LIGHTS_EXTENSION);
    int index = glb_adopt_item(extension, "lights", json);
    gltf_adopt_extension(writer, node, GLTF_LIGHTS_EXTENSION, json_pack("{si}", "light", index));
}
