// Reads glTF materials, their textures and their texture transforms. A "texture info" is glTF's
// name for the object by which a material refers to a texture.
#include "model/gltf_material.h"

#include "base/json.h"
#include "io/setting_values.h"
#include "model/gltf_material_keys.h"
#include "model/gltf_stages.h"

static WrapMode read_wrap_mode(const json_t *sampler, const char *key) {
    switch (glb_unsigned(json_object_get(sampler, key), GLTF_REPEAT)) {
    case GLTF_CLAMP_TO_EDGE:
        return WRAP_CLAMP;
    case GLTF_MIRRORED_REPEAT:
        return WRAP_MIRROR;
    default:
        return WRAP_REPEAT;
    }
}

static UvMapping read_uv_mapping(const json_t *texture_info) {
    const json_t *transform = glb_extension(texture_info, "KHR_texture_transform");
    size_t base_uv_set = glb_unsigned(json_object_get(texture_info, "texCoord"), 0);
    UvMapping mapping = {.uv_set =
                             glb_unsigned(json_object_get(transform, "texCoord"), base_uv_set),
                         .scale = {1, 1},
                         .rotation_radians = glb_number(transform, "rotation", 0)};
    rt_json_get_numbers(json_object_get(transform, "offset"), mapping.offset, 2);
    rt_json_get_numbers(json_object_get(transform, "scale"), mapping.scale, 2);
    return mapping;
}

static bool uv_mappings_equal(const UvMapping *a, const UvMapping *b) {
    return a->uv_set == b->uv_set && a->rotation_radians == b->rotation_radians &&
           a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1] &&
           a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1];
}

// Returns the mapping's index, or -1 if it is new and there is no room for it.
static int find_or_add_uv_mapping(UvMappings *mappings, UvMapping mapping) {
    for (size_t i = 0; i < mappings->count; i++) {
        if (uv_mappings_equal(&mappings->items[i], &mapping))
            return (int)i;
    }
    if (mappings->count == COUNT_OF(mappings->items))
        return -1;
    mappings->items[mappings->count++] = mapping;
    return (int)mappings->count - 1;
}

void uv_mapping_apply(const UvMapping *mapping, float uv[2]) {
    double sine = sin(mapping->rotation_radians), cosine = cos(mapping->rotation_radians);
    double u = uv[0] * mapping->scale[0], v = uv[1] * mapping->scale[1];
    uv[0] = (float)(mapping->offset[0] + cosine * u + sine * v);
    uv[1] = (float)(mapping->offset[1] - sine * u + cosine * v);
}

// The reference to a texture's image. An image that is neither PNG nor JPEG is referred to from an
// extension. One that cannot be decoded is found too, so that its format can be named.
static const json_t *find_image_index(const json_t *texture) {
    const json_t *index = json_object_get(texture, "source");
    if (!index)
        index = json_object_get(glb_extension(texture, "EXT_texture_webp"), "source");
    const char *name;
    json_t *extension;
    json_object_foreach (json_object_get(texture, "extensions"), name, extension) {
        if (!index)
            index = json_object_get(extension, "source");
    }
    return index;
}

// Adds the image to the model, unless it is there. Returns its index in the model, or -1.
static int read_image(const Glb *glb, const json_t *index, int *image_indices, Model *model,
                      Report *report) {
    const json_t *image = glb_find_item(glb, "images", index, report);
    if (!image)
        return -1;
    ByteCursor data;
    size_t stride;
    if (!glb_read_buffer_view(glb, json_object_get(image, "bufferView"), &data, &stride, report))
        return -1;
    size_t file_index = glb_unsigned(index, 0);
    if (image_indices[file_index] < 0) {
        if (!glb_charge_memory(glb, data.remaining, 1, report))
            return -1;
        image_indices[file_index] = model_add_image(model, data);
    }
    return image_indices[file_index];
}

bool gltf_read_texture(const Glb *glb, const json_t *texture_info, int *image_indices, Model *model,
                       MaterialTexture *texture, Report *report) {
    const json_t *json =
        glb_find_item(glb, "textures", json_object_get(texture_info, "index"), report);
    if (!json)
        return false;
    int image = read_image(glb, find_image_index(json), image_indices, model, report);
    if (image < 0)
        return false;
    size_t sampler_index = glb_unsigned(json_object_get(json, "sampler"), SIZE_MAX);
    const json_t *sampler = json_array_get(json_object_get(glb->json, "samplers"), sampler_index);
    *texture = (MaterialTexture){
        .is_present = true,
        .image = image,
        .wrap = {read_wrap_mode(sampler, "wrapS"), read_wrap_mode(sampler, "wrapT")},
        .is_pixelated = glb_unsigned(json_object_get(sampler, "magFilter"), 0) == GLTF_NEAREST};
    return true;
}

// A number from 0 to 1 whose default is 1.
static double read_fraction(const json_t *json, const char *path) {
    const json_t *value = rt_json_get_path(json, path);
    return json_is_number(value) ? clamp(json_number_value(value), 0, 1) : 1;
}

static Vec3 read_color(const json_t *json, const char *path, Vec3 fallback) {
    double color[3];
    return rt_json_get_numbers(rt_json_get_path(json, path), color, 3) ? vec_load(color) : fallback;
}

// Leaves a member of `target` alone if its value is absent or malformed.
static void read_factors(const json_t *json, const GltfFactor *factors, void *target) {
    for (const GltfFactor *factor = factors; factor->path; factor++) {
        const json_t *value = rt_json_get_path(json, factor->path);
        double numbers[4] = {json_number_value(value)};
        if (factor->count == 1 ? !json_is_number(value)
                               : !rt_json_get_numbers(value, numbers, factor->count))
            continue;
        double *members = (double *)((char *)target + factor->offset);
        for (size_t i = 0; i < factor->count; i++)
            members[i] = clamp(numbers[i], factor->min, factor->max);
    }
}

static AlphaMode read_alpha_mode(const json_t *json) {
    if (glb_string_equals(json, "alphaMode", "MASK"))
        return ALPHA_CUTOUT;
    if (!glb_string_equals(json, "alphaMode", "BLEND"))
        return ALPHA_OPAQUE;
    bool is_additive = glb_string_equals(json_object_get(json, "extras"), "retake_blend", "add");
    return is_additive ? ALPHA_ADDITIVE : ALPHA_BLEND;
}

static Vec3 read_emissive(const json_t *json) {
    const json_t *strength = rt_json_get_path(json, GLTF_EMISSIVE_STRENGTH_PATH);
    return vec_scale(read_color(json, "emissiveFactor", (Vec3){0}),
                     json_is_number(strength) ? clamp(json_number_value(strength), 0, 1e6) : 1);
}

static bool is_specular_glossiness(const json_t *material) {
    return rt_json_get_path(material, GLTF_SPECULAR_GLOSSINESS) != NULL;
}

// NULL for an empty slot.
static const json_t *find_texture_info(const json_t *material, TextureSlot slot) {
    if (slot >= TEXTURE_FIRST_LAYER)
        return json_array_get(rt_json_get_path(material, GLTF_LAYERS_PATH),
                              slot - TEXTURE_FIRST_LAYER);
    const bool has_glossiness = is_specular_glossiness(material);
    // Each of these is only there for programs that do not know what replaces it.
    if ((slot == TEXTURE_METALLIC_ROUGHNESS && has_glossiness) ||
        (slot == TEXTURE_EMISSIVE && rt_json_get_path(material, "extras.retake_glow")))
        return NULL;
    return rt_json_get_path(material, gltf_texture_path(slot, has_glossiness));
}

bool gltf_has_too_many_uv_mappings(const json_t *material) {
    UvMappings mappings = {0};
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        const json_t *info = find_texture_info(material, slot);
        if (info && find_or_add_uv_mapping(&mappings, read_uv_mapping(info)) < 0)
            return true;
    }
    return false;
}

static void read_base_color(const json_t *json, const char *path, Material *material) {
    double color[4] = {1, 1, 1, 1};
    rt_json_get_numbers(rt_json_get_path(json, path), color, 4);
    material->base_color = vec_load(color);
    material->opacity = color[3];
}

static Vec3 clamp_color(Vec3 color) {
    return (Vec3){clamp(color.x, 0, 1), clamp(color.y, 0, 1), clamp(color.z, 0, 1)};
}

static void read_metallic_roughness(const json_t *json, Material *material) {
    read_base_color(json, "pbrMetallicRoughness.baseColorFactor", material);
    material->metallic = read_fraction(json, "pbrMetallicRoughness.metallicFactor");
    material->roughness = read_fraction(json, "pbrMetallicRoughness.roughnessFactor");
    material->specular = read_fraction(json, GLTF_MATERIAL_EXTENSION("specular.specularFactor"));
    material->specular_color =
        clamp_color(vec_scale(read_color(json, GLTF_SPECULAR_COLOR_PATH, UNIT_SCALE),
                              gltf_reflectance_of(material->refractive_index)));
}

static void read_specular_glossiness(const json_t *json, Material *material) {
    read_base_color(json, GLTF_SPECULAR_GLOSSINESS ".diffuseFactor", material);
    material->roughness = 1 - read_fraction(json, GLTF_SPECULAR_GLOSSINESS ".glossinessFactor");
    material->specular = 1;
    material->specular_color =
        clamp_color(read_color(json, GLTF_SPECULAR_GLOSSINESS ".specularFactor", UNIT_SCALE));
    material->has_glossiness_map = find_texture_info(json, TEXTURE_SPECULAR_COLOR) != NULL;
}

static TextureLayer read_layer(const json_t *json) {
    TextureLayer layer = TEXTURE_LAYER_DEFAULT;
    read_factors(json, gltf_layer_factors, &layer);
    const char *blend_name = json_string_value(json_object_get(json, "blend"));
    const int blend = rt_choices_find(gltf_layer_blend_names, blend_name);
    layer.blend = blend == NO_CHOICE ? BLEND_MIX : (LayerBlend)blend;
    layer.columns = floor(layer.columns);
    layer.rows = floor(layer.rows);
    return layer;
}

// All of a material but its textures.
static Material read_parameters(const json_t *json) {
    Material material = MATERIAL_DEFAULT;
    if (!json) // it stays matte: glTF's default, a rough metal, would hide the vertex colours
        return material;
    read_factors(json, gltf_material_factors, &material);
    if (is_specular_glossiness(json))
        read_specular_glossiness(json, &material);
    else
        read_metallic_roughness(json, &material);
    if (material.glow == 0)
        material.emissive = read_emissive(json);
    for (TextureSlot slot = TEXTURE_FIRST_LAYER; slot < TEXTURE_SLOT_COUNT; slot++) {
        const json_t *layer = find_texture_info(json, slot);
        if (layer)
            material.layers[slot - TEXTURE_FIRST_LAYER] = read_layer(layer);
    }
    material.alpha_mode = read_alpha_mode(json);
    material.is_double_sided = json_is_true(json_object_get(json, "doubleSided"));
    material.is_unlit = glb_extension(json, "KHR_materials_unlit") != NULL;
    if (material.is_unlit)
        material.transmission = 0;
    return material;
}

bool gltf_read_material(const Glb *glb, const json_t *json, int *image_indices, Model *model,
                        UvMappings *uv_mappings, Report *report) {
    *uv_mappings = (UvMappings){0};
    Material material = read_parameters(json);
    json_t *stages = rt_json_get_path(json, GLTF_STAGES_PATH);
    if (stages) {
        material.staged = gltf_read_stages(glb, stages, image_indices, model, report);
        if (!material.staged)
            return rt_fail_in(report, GLTF_STAGES_PATH);
        for (size_t uv_set = 0; uv_set < 2; uv_set++)
            find_or_add_uv_mapping(uv_mappings, (UvMapping){.uv_set = uv_set, .scale = {1, 1}});
    }
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        const json_t *info = find_texture_info(json, slot);
        if (!info)
            continue;
        MaterialTexture *texture = &material.textures[slot];
        if (!gltf_read_texture(glb, info, image_indices, model, texture, report))
            return rt_fail_in(report, "%s",
                              slot >= TEXTURE_FIRST_LAYER
                                  ? GLTF_LAYERS_PATH
                                  : gltf_texture_path(slot, is_specular_glossiness(json)));
        texture->uv_set = MAX(find_or_add_uv_mapping(uv_mappings, read_uv_mapping(info)), 0);
    }
    model_add_material(model, material);
    return true;
}
