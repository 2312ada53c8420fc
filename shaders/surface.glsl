// The properties of a surface at one pixel, and how the G-buffer packs them into four integers.
#include "common.glsl"

struct Surface {
    vec3 color;
    vec3 normal;
    vec3 emissive;
    float roughness;
    float metallic;
    float specular;
    float occlusion; // the fraction of the ambient light that reaches it
    bool is_unlit;
    bool uses_frozen_camera; // it was drawn with a camera that has `is_frozen` set
    // The extra lobes. The G-buffer has a second texture for them, in a frame that has any.
    vec3 specular_color;
    vec3 sheen_color;
    float sheen_roughness;
    float clear_coat;
    float clear_coat_roughness;
    // The G-buffer holds neither of these.
    float transmission;
    float screen_occlusion; // as `occlusion`, from what is near it on screen
};

const float DIELECTRIC_REFLECTANCE = 0.04;
// In the second integer of a packed surface.
const uint HAS_LOBES_BIT = 1u << 30;

Surface matte_surface(vec3 color, vec3 normal) {
    Surface surface;
    surface.color = color;
    surface.normal = normal;
    surface.emissive = vec3(0.0);
    surface.roughness = 1.0;
    surface.metallic = 0.0;
    surface.specular = 0.0;
    surface.occlusion = 1.0;
    surface.is_unlit = false;
    surface.uses_frozen_camera = false;
    surface.specular_color = vec3(DIELECTRIC_REFLECTANCE);
    surface.sheen_color = vec3(0.0);
    surface.sheen_roughness = 1.0;
    surface.clear_coat = 0.0;
    surface.clear_coat_roughness = 1.0;
    surface.transmission = 0.0;
    surface.screen_occlusion = 1.0;
    return surface;
}

// The number of steps is even, so that 0.5 is exact.
uint pack_unorm3x10(vec3 v) {
    uvec3 steps = uvec3(ivec3(clamp(v, 0.0, 1.0) * 1022.0 + 0.5));
    return steps.x | (steps.y << 10) | (steps.z << 20);
}

vec3 unpack_unorm3x10(uint bits) {
    return vec3(ivec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u)) * (1.0 / 1022.0);
}

uint pack_unorm4x8(vec4 v) {
    uvec4 steps = uvec4(ivec4(clamp(v, 0.0, 1.0) * 255.0 + 0.5));
    return steps.x | (steps.y << 8) | (steps.z << 16) | (steps.w << 24);
}

vec4 unpack_unorm4x8(uint bits) {
    return vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) * (1.0 / 255.0);
}

// The three channels share the exponent of the largest.
uint pack_rgbe(vec3 color) {
    uint exponent = (floatBitsToUint(max(max_abs(color), 1e-9)) >> 23) + 1u;
    float scale = uintBitsToFloat((254u - exponent) << 23);
    return pack_unorm4x8(vec4(color * scale, 0.0)) | (exponent << 24);
}

vec3 unpack_rgbe(uint bits) {
    return unpack_unorm4x8(bits).rgb * uintBitsToFloat((bits >> 24) << 23);
}

// `packed_emissive` comes from pack_rgbe, or is 0, which saves that work.
uvec4 pack_surface(Surface surface, uint packed_emissive) {
    uint flags = (uint(surface.is_unlit) << 30) | (uint(surface.uses_frozen_camera) << 31);
    vec4 factors = vec4(surface.roughness, surface.metallic, surface.specular, surface.occlusion);
    return uvec4(pack_unorm3x10(sqrt(max(surface.color, 0.0))) | flags,
                 pack_unorm3x10(surface.normal * 0.5 + 0.5), pack_unorm4x8(factors),
                 packed_emissive);
}

vec3 unpack_normal(uvec4 texel) {
    return safe_normalize(unpack_unorm3x10(texel.y) - 0.5);
}

Surface unpack_surface(uvec4 texel) {
    vec3 root_of_color = unpack_unorm3x10(texel.x);
    vec4 factors = unpack_unorm4x8(texel.z);
    Surface surface = matte_surface(root_of_color * root_of_color, unpack_normal(texel));
    surface.emissive = unpack_rgbe(texel.w);
    surface.roughness = factors.x;
    surface.metallic = factors.y;
    surface.specular = factors.z;
    surface.occlusion = factors.w;
    surface.is_unlit = ((texel.x >> 30) & 1u) != 0u;
    surface.uses_frozen_camera = (texel.x >> 31) != 0u;
    return surface;
}

uvec4 pack_lobes(Surface surface) {
    vec3 factors = vec3(surface.sheen_roughness, surface.clear_coat, surface.clear_coat_roughness);
    return uvec4(pack_unorm3x10(sqrt(surface.specular_color)),
                 pack_unorm3x10(sqrt(surface.sheen_color)), pack_unorm3x10(factors), 0u);
}

void unpack_lobes(inout Surface surface, uvec4 texel) {
    vec3 factors = unpack_unorm3x10(texel.z);
    surface.specular_color = unpack_unorm3x10(texel.x) * unpack_unorm3x10(texel.x);
    surface.sheen_color = unpack_unorm3x10(texel.y) * unpack_unorm3x10(texel.y);
    surface.sheen_roughness = factors.x;
    surface.clear_coat = factors.y;
    surface.clear_coat_roughness = factors.z;
}
