// Reads glTF materials, their textures and their texture transforms. A "texture info" is glTF's
// name for the object by which a material refers to a texture.
#include "model/gltf_material.h"

#include "io/setting_values.h"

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
// extension. It is found too, so that the check of the images can name its format.
static const json_t *find_image_index(const json_t *texture) {
    const json_t *index = json_object_get(texture, "source");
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

static bool read_texture(const Glb *glb, const json_t *texture_info, int *image_indices,
                         Model *model, MaterialTexture *texture, Report *report) {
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
static double read_factor(const json_t *object, const char *key) {
    return clamp(glb_number(object, key, 1), 0, 1);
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
    double color[3] = {0};
    rt_json_get_numbers(json_object_get(json, "emissiveFactor"), color, 3);
    const json_t *extension = glb_extension(json, "KHR_materials_emissive_strength");
    return vec_scale(vec_load(color), clamp(glb_number(extension, "emissiveStrength", 1), 0, 1e6));
}

// A material has one of two PBR models. Of specular-glossiness, only the diffuse part is read.
typedef struct {
    const json_t *json;
    bool is_specular_glossiness;
} PbrModel;

static PbrModel find_pbr_model(const json_t *material) {
    const json_t *extension = glb_extension(material, "KHR_materials_pbrSpecularGlossiness");
    if (extension)
        return (PbrModel){.json = extension, .is_specular_glossiness = true};
    return (PbrModel){.json = json_object_get(material, "pbrMetallicRoughness")};
}

// An empty slot gets NULL.
static void find_texture_infos(const json_t *material, const json_t *infos[TEXTURE_SLOT_COUNT]) {
    PbrModel pbr = find_pbr_model(material);
    const char *color_key = pbr.is_specular_glossiness ? "diffuseTexture" : "baseColorTexture";
    infos[TEXTURE_BASE_COLOR] = json_object_get(pbr.json, color_key);
    infos[TEXTURE_METALLIC_ROUGHNESS] = json_object_get(pbr.json, "metallicRoughnessTexture");
    infos[TEXTURE_NORMAL] = json_object_get(material, "normalTexture");
    infos[TEXTURE_OCCLUSION] = json_object_get(material, "occlusionTexture");
    infos[TEXTURE_EMISSIVE] = json_object_get(material, "emissiveTexture");
}

bool gltf_has_third_uv_mapping(const json_t *material) {
    const json_t *infos[TEXTURE_SLOT_COUNT];
    find_texture_infos(material, infos);
    UvMappings mappings = {0};
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (infos[slot] && find_or_add_uv_mapping(&mappings, read_uv_mapping(infos[slot])) < 0)
            return true;
    }
    return false;
}

// All of a material but its textures.
static Material read_parameters(const json_t *json) {
    Material material = MATERIAL_DEFAULT;
    PbrModel pbr = find_pbr_model(json);
    const char *color_key = pbr.is_specular_glossiness ? "diffuseFactor" : "baseColorFactor";
    double color[4] = {1, 1, 1, 1};
    rt_json_get_numbers(json_object_get(pbr.json, color_key), color, 4);
    material.base_color = vec_load(color);
    material.opacity = color[3];
    material.emissive = read_emissive(json);
    // A mesh with no material at all is matte: glTF's rough metal would hide its vertex colours.
    if (json && !pbr.is_specular_glossiness) {
        material.metallic = read_factor(pbr.json, "metallicFactor");
        material.roughness = read_factor(pbr.json, "roughnessFactor");
        material.specular =
            read_factor(glb_extension(json, "KHR_materials_specular"), "specularFactor");
    }
    material.normal_scale = glb_number(json_object_get(json, "normalTexture"), "scale", 1);
    material.occlusion_strength =
        read_factor(json_object_get(json, "occlusionTexture"), "strength");
    const json_t *extras = json_object_get(json, "extras");
    rt_json_get_numbers(json_object_get(extras, "retake_scroll"), material.uv_scroll_per_second, 2);
    material.uv_scroll_step_seconds = glb_number(extras, "retake_scroll_step", 0);
    material.alpha_mode = read_alpha_mode(json);
    material.alpha_cutoff = glb_number(json, "alphaCutoff", material.alpha_cutoff);
    material.is_double_sided = json_is_true(json_object_get(json, "doubleSided"));
    material.is_unlit = glb_extension(json, "KHR_materials_unlit") != NULL;
    return material;
}

bool gltf_read_material(const Glb *glb, const json_t *json, int *image_indices, Model *model,
                        UvMappings *uv_mappings, Report *report) {
    *uv_mappings = (UvMappings){0};
    Material material = read_parameters(json);
    const json_t *infos[TEXTURE_SLOT_COUNT];
    find_texture_infos(json, infos);
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (!infos[slot])
            continue;
        MaterialTexture *texture = &material.textures[slot];
        if (!read_texture(glb, infos[slot], image_indices, model, texture, report))
            return false;
        int mapping_index = find_or_add_uv_mapping(uv_mappings, read_uv_mapping(infos[slot]));
        texture->uses_second_uv = mapping_index == 1;
    }
    model_add_material(model, material);
    return true;
}
