// What a batch of meshes has in common. Base colour and opacity come with each instance. Most
// members are those of Material, in src/model/material.h.
#include "common.glsl"

layout(std140) uniform MaterialUniforms {
    vec2 uv_scale;
    vec2 uv_offset;
    vec3 emissive;
    float roughness;
    vec3 tint; // from a material override
    float tint_strength;
    vec3 specular_color;
    float metallic;
    vec3 sheen_color;
    float sheen_roughness;
    float clear_coat;
    float clear_coat_roughness;
    float specular;
    float glow;
    float glow_boost;
    float alpha_cutoff;
    float normal_scale;
    float occlusion_strength;
    float lightmap_intensity;
    float point_size; // pixels
    uint uv_sets;     // two bits for each of the slots below
    bool is_unlit;
    bool has_glossiness_map;
    // The rest matter only to a transparent surface.
    float coverage;         // 0 if it is additive, and otherwise 1
    float min_alpha;        // 1 if the material's own alpha is ignored, and otherwise 0
    float override_opacity; // from a material override, and from its entity's appearance
    vec3 attenuation;       // the fraction of the light that gets through its thickness
    float transmission;
    float thickness; // metres
    float refractive_index;
} material;

vec3 apply_tint(vec3 color) {
    return mix(color, material.tint * (0.3 + 0.7 * luminance(color)), material.tint_strength);
}

// As TextureSlot, in src/model/material.h.
const int BASE_COLOR_SLOT = 0;
const int METALLIC_ROUGHNESS_SLOT = 1;
const int NORMAL_SLOT = 2;
const int OCCLUSION_SLOT = 3;
const int EMISSIVE_SLOT = 4;
const int GLOSS_SLOT = 5;
const int LIGHTMAP_SLOT = 6;
const int SPECULAR_COLOR_SLOT = 7;
const int SPECULAR_SLOT = 8;
const int CLEAR_COAT_SLOT = 9;
const int SHEEN_COLOR_SLOT = 10;
const int TRANSMISSION_SLOT = 11;
const int FIRST_LAYER_SLOT = 12;
