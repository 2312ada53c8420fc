// Where a glTF material keeps each of a Material's numbers and textures, for both the reader and
// the writer. A path is keys joined by dots. What glTF lacks is in "extras".
#pragma once

#include "model/material.h"

#define GLTF_MATERIAL_EXTENSION(name) "extensions.KHR_materials_" name
#define GLTF_SPECULAR_GLOSSINESS GLTF_MATERIAL_EXTENSION("pbrSpecularGlossiness")
#define GLTF_SPECULAR_COLOR_PATH GLTF_MATERIAL_EXTENSION("specular.specularColorFactor")
#define GLTF_EMISSIVE_STRENGTH_PATH GLTF_MATERIAL_EXTENSION("emissive_strength.emissiveStrength")
#define GLTF_LAYERS_PATH "extras.retake_layers"

// One number, or an array of them.
typedef struct {
    const char *path;
    size_t offset; // of the first double, in its struct
    size_t count;
    double min, max;
} GltfFactor;

#define GLTF_FACTOR(type, path, member, min, max)                                                  \
    { path, offsetof(type, member), sizeof((type *)0)->member / sizeof(double), min, max }
#define MATERIAL_FACTOR(path, member, min, max) GLTF_FACTOR(Material, path, member, min, max)
#define EXTENSION_FACTOR(path, member, max)                                                        \
    MATERIAL_FACTOR(GLTF_MATERIAL_EXTENSION(path), member, 0, max)

// The factors that are stored just as a Material has them, and default to MATERIAL_DEFAULT's.
static const GltfFactor gltf_material_factors[] = {
    MATERIAL_FACTOR("alphaCutoff", alpha_cutoff, 0, 1e6),
    MATERIAL_FACTOR("normalTexture.scale", normal_scale, -1e6, 1e6),
    MATERIAL_FACTOR("occlusionTexture.strength", occlusion_strength, 0, 1),
    EXTENSION_FACTOR("clearcoat.clearcoatFactor", clear_coat, 1),
    EXTENSION_FACTOR("clearcoat.clearcoatRoughnessFactor", clear_coat_roughness, 1),
    EXTENSION_FACTOR("sheen.sheenColorFactor", sheen_color, 1),
    EXTENSION_FACTOR("sheen.sheenRoughnessFactor", sheen_roughness, 1),
    EXTENSION_FACTOR("transmission.transmissionFactor", transmission, 1),
    EXTENSION_FACTOR("ior.ior", refractive_index, 100),
    EXTENSION_FACTOR("volume.thicknessFactor", thickness, 1e6),
    EXTENSION_FACTOR("volume.attenuationDistance", attenuation_distance, 1e9),
    EXTENSION_FACTOR("volume.attenuationColor", attenuation_color, 1),
    MATERIAL_FACTOR("extras.retake_glow", glow, 0, 1e4),
    MATERIAL_FACTOR("extras.retake_glow_boost", glow_boost, 0, 1e4),
    MATERIAL_FACTOR("extras.retake_lightmap.intensity", lightmap_intensity, 0, 1e4),
    MATERIAL_FACTOR("extras.retake_scroll", uv_scroll_per_second, -1e6, 1e6),
    MATERIAL_FACTOR("extras.retake_scroll_step", uv_scroll_step_seconds, 0, 1e6),
    {0},
};

// Of each item of GLTF_LAYERS_PATH, which is also that layer's texture info.
static const GltfFactor gltf_layer_factors[] = {
    GLTF_FACTOR(TextureLayer, "color", color, 0, 1e4),
    GLTF_FACTOR(TextureLayer, "scroll", uv_scroll_per_second, -1e6, 1e6),
    GLTF_FACTOR(TextureLayer, "columns", columns, 1, 4096),
    GLTF_FACTOR(TextureLayer, "rows", rows, 1, 4096),
    GLTF_FACTOR(TextureLayer, "fps", frames_per_second, 0, 1000),
    {0},
};

static const char *const gltf_layer_blend_names[] = {[BLEND_MIX] = "blend",
                                                     [BLEND_MULTIPLY] = "multiply",
                                                     [BLEND_ADD] = "add",
                                                     [BLEND_EMIT] = "emit",
                                                     NULL};

// The path of a slot's texture info, for the slots before the layers.
static inline const char *gltf_texture_path(TextureSlot slot, bool is_specular_glossiness) {
    static const char *const paths[TEXTURE_FIRST_LAYER] = {
        [TEXTURE_BASE_COLOR] = "pbrMetallicRoughness.baseColorTexture",
        [TEXTURE_METALLIC_ROUGHNESS] = "pbrMetallicRoughness.metallicRoughnessTexture",
        [TEXTURE_NORMAL] = "normalTexture",
        [TEXTURE_OCCLUSION] = "occlusionTexture",
        [TEXTURE_EMISSIVE] = "emissiveTexture",
        [TEXTURE_GLOSS] = "extras.retake_gloss_map",
        [TEXTURE_LIGHTMAP] = "extras.retake_lightmap",
        [TEXTURE_SPECULAR_COLOR] = GLTF_MATERIAL_EXTENSION("specular.specularColorTexture"),
        [TEXTURE_SPECULAR] = GLTF_MATERIAL_EXTENSION("specular.specularTexture"),
        [TEXTURE_CLEAR_COAT] = GLTF_MATERIAL_EXTENSION("clearcoat.clearcoatTexture"),
        [TEXTURE_SHEEN_COLOR] = GLTF_MATERIAL_EXTENSION("sheen.sheenColorTexture"),
        [TEXTURE_TRANSMISSION] = GLTF_MATERIAL_EXTENSION("transmission.transmissionTexture"),
    };
    if (is_specular_glossiness && slot == TEXTURE_BASE_COLOR)
        return GLTF_SPECULAR_GLOSSINESS ".diffuseTexture";
    if (is_specular_glossiness && slot == TEXTURE_SPECULAR_COLOR)
        return GLTF_SPECULAR_GLOSSINESS ".specularGlossinessTexture";
    return paths[slot];
}

// What a surface with this refractive index reflects head on. glTF takes 0 for infinity.
static inline double gltf_reflectance_of(double refractive_index) {
    const double ratio = (refractive_index - 1) / (refractive_index + 1);
    return ratio * ratio;
}
