#include "model/gltf_material.h"

#include "io/settings_json.h"

static WrapMode wrap_of(const json_t *sampler, const char *key) {
    size_t mode = glb_unsigned(json_object_get(sampler, key), GLTF_REPEAT);
    return mode == GLTF_CLAMP_TO_EDGE     ? WRAP_CLAMP
           : mode == GLTF_MIRRORED_REPEAT ? WRAP_MIRROR
                                          : WRAP_REPEAT;
}

static UvMapping mapping_of(const json_t *use) {
    const json_t *transform = glb_extension(use, "KHR_texture_transform");
    UvMapping mapping = {glb_unsigned(json_object_get(transform, "texCoord"),
                                      glb_unsigned(json_object_get(use, "texCoord"), 0)),
                         .scale = {1, 1}, .rotation = glb_number(transform, "rotation", 0)};
    rt_json_get_numbers(json_object_get(transform, "offset"), mapping.offset, 2);
    rt_json_get_numbers(json_object_get(transform, "scale"), mapping.scale, 2);
    return mapping;
}

static bool same_mapping(const UvMapping *a, const UvMapping *b) {
    return a->uv_set == b->uv_set && a->rotation == b->rotation && a->offset[0] == b->offset[0] &&
           a->offset[1] == b->offset[1] && a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1];
}

static bool needs_second_uv(UvMappings *mappings, UvMapping mapping) {
    for (size_t i = 0; i < COUNT_OF(mappings->items); i++) {
        if (i == mappings->count)
            mappings->items[mappings->count++] = mapping;
        if (same_mapping(&mappings->items[i], &mapping))
            return i > 0;
    }
    return false;
}

void uv_mapping_apply(const UvMapping *mapping, float uv[2]) {
    double sine = sin(mapping->rotation), cosine = cos(mapping->rotation);
    double u = uv[0] * mapping->scale[0], v = uv[1] * mapping->scale[1];
    uv[0] = (float)(mapping->offset[0] + cosine * u + sine * v);
    uv[1] = (float)(mapping->offset[1] - sine * u + cosine * v);
}

static bool read_map(const Glb *glb, const json_t *use, int *images, Model *model,
                     MaterialTexture *map, Report *report) {
    const json_t *texture = glb_find_item(glb, "textures", json_object_get(use, "index"), report);
    const json_t *source = json_object_get(texture, "source");
    // A picture in another format is named by an extension. Checking it then names the format.
    const char *name;
    json_t *extension;
    json_object_foreach (json_object_get(texture, "extensions"), name, extension)
        source = source ? source : json_object_get(extension, "source");
    const json_t *image = texture ? glb_find_item(glb, "images", source, report) : NULL;
    ByteCursor data;
    size_t stride;
    if (!image ||
        !glb_read_buffer_view(glb, json_object_get(image, "bufferView"), &data, &stride, report))
        return false;
    int *known = &images[glb_unsigned(source, 0)];
    if (!*known && !glb_charge_memory(glb, data.remaining, 1, report))
        return false;
    if (!*known)
        *known = model_add_image(model, data) + 1;
    const json_t *sampler =
        json_array_get(json_object_get(glb->json, "samplers"),
                       glb_unsigned(json_object_get(texture, "sampler"), SIZE_MAX));
    *map =
        (MaterialTexture){true,
                          *known - 1,
                          {wrap_of(sampler, "wrapS"), wrap_of(sampler, "wrapT")},
                          glb_unsigned(json_object_get(sampler, "magFilter"), 0) == GLTF_NEAREST};
    return true;
}

static double share_at(const json_t *object, const char *key, double otherwise) {
    return clamp(glb_number(object, key, otherwise), 0, 1);
}

static void read_alpha(const json_t *json, Material *material) {
    if (glb_string_equals(json, "alphaMode", "MASK"))
        material->alpha_mode = ALPHA_CUTOUT;
    if (glb_string_equals(json, "alphaMode", "BLEND"))
        material->alpha_mode =
            glb_string_equals(json_object_get(json, "extras"), "retake_blend", "add")
                ? ALPHA_ADDITIVE
                : ALPHA_BLEND;
    material->alpha_cutoff = glb_number(json, "alphaCutoff", material->alpha_cutoff);
}

static Vec3 glow_of(const json_t *json) {
    double glow[3] = {0};
    rt_json_get_numbers(json_object_get(json, "emissiveFactor"), glow, 3);
    const json_t *strength = glb_extension(json, "KHR_materials_emissive_strength");
    return vec_scale(vec_load(glow), clamp(glb_number(strength, "emissiveStrength", 1), 0, 1e6));
}

static const json_t *specular_glossiness(const json_t *json) {
    return glb_extension(json, "KHR_materials_pbrSpecularGlossiness");
}

static const json_t *surface_of(const json_t *json) {
    return specular_glossiness(json) ? specular_glossiness(json)
                                     : json_object_get(json, "pbrMetallicRoughness");
}

static void find_maps(const json_t *json, const json_t *uses[TEXTURE_SLOT_COUNT]) {
    uses[TEXTURE_BASE_COLOR] = json_object_get(
        surface_of(json), specular_glossiness(json) ? "diffuseTexture" : "baseColorTexture");
    uses[TEXTURE_METALLIC_ROUGHNESS] =
        json_object_get(surface_of(json), "metallicRoughnessTexture");
    uses[TEXTURE_NORMAL] = json_object_get(json, "normalTexture");
    uses[TEXTURE_OCCLUSION] = json_object_get(json, "occlusionTexture");
    uses[TEXTURE_EMISSIVE] = json_object_get(json, "emissiveTexture");
}

bool gltf_has_third_uv_mapping(const json_t *json) {
    const json_t *uses[TEXTURE_SLOT_COUNT];
    find_maps(json, uses);
    UvMappings mappings = {0};
    for (TextureSlot kind = 0; kind < TEXTURE_SLOT_COUNT; kind++) {
        UvMapping mapping = mapping_of(uses[kind]);
        if (uses[kind] && !needs_second_uv(&mappings, mapping) &&
            !same_mapping(&mappings.items[0], &mapping))
            return true;
    }
    return false;
}

bool gltf_read_material(const Glb *glb, const json_t *json, int *images, Model *model,
                        UvMappings *mappings, Report *report) {
    const json_t *old_style = specular_glossiness(json), *surface = surface_of(json);
    const json_t *uses[TEXTURE_SLOT_COUNT];
    find_maps(json, uses);
    double color[4] = {1, 1, 1, 1};
    rt_json_get_numbers(json_object_get(surface, old_style ? "diffuseFactor" : "baseColorFactor"),
                        color, 4);
    Material material = MATERIAL_DEFAULT;
    material.base_color = vec_load(color);
    material.opacity = color[3];
    material.emissive = glow_of(json);
    // A mesh with no material at all is matte: glTF's rough metal would hide its vertex colours.
    if (json && !old_style) {
        material.metallic = share_at(surface, "metallicFactor", 1);
        material.roughness = share_at(surface, "roughnessFactor", 1);
        material.specular =
            share_at(glb_extension(json, "KHR_materials_specular"), "specularFactor", 1);
    }
    material.normal_scale = glb_number(uses[TEXTURE_NORMAL], "scale", 1);
    material.occlusion_strength = share_at(uses[TEXTURE_OCCLUSION], "strength", 1);
    rt_json_get_numbers(json_object_get(json_object_get(json, "extras"), "retake_scroll"),
                        material.uv_scroll_per_second, 2);
    material.uv_scroll_step_seconds =
        glb_number(json_object_get(json, "extras"), "retake_scroll_step", 0);
    read_alpha(json, &material);
    material.is_double_sided = json_is_true(json_object_get(json, "doubleSided"));
    material.is_unlit = glb_extension(json, "KHR_materials_unlit") != NULL;
    *mappings = (UvMappings){0};
    for (TextureSlot kind = 0; kind < TEXTURE_SLOT_COUNT; kind++) {
        if (!uses[kind])
            continue;
        if (!read_map(glb, uses[kind], images, model, &material.textures[kind], report))
            return false;
        material.textures[kind].uses_second_uv = needs_second_uv(mappings, mapping_of(uses[kind]));
    }
    model_add_material(model, material);
    return true;
}
