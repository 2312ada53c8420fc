// What a batch of meshes has in common. Base colour and opacity come with each instance.
layout(std140) uniform MaterialUniforms {
    vec2 uv_scale;
    vec2 uv_offset;
    vec3 emissive;
    float roughness;
    vec3 tint; // from a material override
    float tint_strength;
    float metallic;
    float specular;
    float alpha_cutoff;
    float normal_scale; // 0 without a normal map
    float occlusion_strength;
    bool is_unlit;
    bool metallic_roughness_uses_second_uv;
    bool normal_uses_second_uv;
    bool occlusion_uses_second_uv;
    bool emissive_uses_second_uv;
    // These three matter only to a transparent surface.
    float coverage;         // 0 if it is additive, and otherwise 1
    float min_alpha;        // 1 if the material's own alpha is ignored, and otherwise 0
    float override_opacity; // from a material override
} material;
