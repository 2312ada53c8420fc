// Evaluates a mesh's material at one fragment, from the outputs of mesh.vert.
//
// Option HAS_ALPHA_TEST: fragments under the alpha cutoff are discarded.
// Option HAS_EXTRA_UVS: some texture uses the second or the third set of texture coordinates.
// Option HAS_TANGENTS: the normal map uses the mesh's own tangents.
// Option HAS_BASE_COLOR_MAP: that texture is read.
// Option HAS_METALLIC_ROUGHNESS_MAP: that texture is read.
// Option HAS_NORMAL_MAP: that texture is read.
// Option HAS_OCCLUSION_MAP: that texture is read.
// Option HAS_EMISSIVE_MAP: that texture is read.
// Option HAS_GLOSS_MAP: that texture is read.
// Option HAS_LIGHTMAP: that texture is read.
// Option HAS_EXTENSION_MAPS: the five textures of glTF's extensions are read, or else white.
// Option HAS_LAYER: the first texture layer is applied.
// Option HAS_MORE_LAYERS: so are the other two. An absent one has no alpha.
#include "camera.glsl"
#include "material_uniforms.glsl"
#include "surface.glsl"

in vec2 vertex_uv;
in vec4 clip_change_and_depth;
in vec4 vertex_color;
in vec3 vertex_normal;
#ifdef HAS_EXTRA_UVS
in vec4 vertex_extra_uvs;
#endif
#ifdef HAS_TANGENTS
in vec4 vertex_tangent;
#endif

uniform sampler2D base_color_map;
uniform sampler2D metallic_roughness_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
uniform sampler2D gloss_map;
uniform sampler2D lightmap;
uniform sampler2D specular_color_map;
uniform sampler2D specular_map;
uniform sampler2D clear_coat_map;
uniform sampler2D sheen_color_map;
uniform sampler2D transmission_map;
uniform sampler2D first_layer_map;
uniform sampler2D second_layer_map;
uniform sampler2D third_layer_map;

// Each member has a column or a component for each layer.
layout(std140) uniform LayerUniforms {
    mat4 colors;
    mat4 frames; // the scale in x and y, and the offset in z and w
    vec4 scroll_u;
    vec4 scroll_v;
    vec4 blends; // as LayerBlend, in src/model/material.h
} layers;

vec2 uv_of(int slot) {
#ifdef HAS_EXTRA_UVS
    uint set = (material.uv_sets >> (2 * slot)) & 3u;
    return set == 0u ? vertex_uv : set == 1u ? vertex_extra_uvs.xy : vertex_extra_uvs.zw;
#else
    return vertex_uv;
#endif
}

// Lightmaps and layers do not scroll with the rest of the material.
vec2 unscrolled_uv_of(int slot) {
    return uv_of(slot) - material.uv_offset;
}

// Without the mesh's own, the tangents follow from how the position and the texture coordinates
// change across the screen.
vec3 apply_normal_map(vec3 normal, vec3 position, vec2 uv) {
    vec3 texel = texture(normal_map, uv).xyz * 2.0 - 1.0;
#ifdef HAS_TANGENTS
    vec3 tangent = safe_normalize(vertex_tangent.xyz);
    vec3 bitangent = cross(normal, tangent) * vertex_tangent.w;
#else
    vec3 along_x = cross(dFdy(position), normal);
    vec3 along_y = cross(normal, dFdx(position));
    float handedness = sign(dot(dFdx(position), along_x));
    vec3 tangent = safe_normalize(along_x * dFdx(uv).x + along_y * dFdy(uv).x) * handedness;
    vec3 bitangent = safe_normalize(along_x * dFdx(uv).y + along_y * dFdy(uv).y) * -handedness;
#endif
    return safe_normalize(normal * texel.z +
                          (tangent * texel.x + bitangent * texel.y) * material.normal_scale);
}

void apply_layer(inout Surface surface, sampler2D map, int layer) {
    vec2 uv = unscrolled_uv_of(FIRST_LAYER_SLOT + layer) +
              vec2(layers.scroll_u[layer], layers.scroll_v[layer]);
    vec4 frame = layers.frames[layer];
    vec2 in_frame = mix(uv, fract(uv) * frame.xy + frame.zw, lessThan(frame.xy, vec2(1.0)));
    vec4 texel =
        textureGrad(map, in_frame, dFdx(uv) * frame.xy, dFdy(uv) * frame.xy) * layers.colors[layer];
    vec4 is_blend = vec4(equal(vec4(layers.blends[layer]), vec4(0.0, 1.0, 2.0, 3.0)));
    vec3 blended =
        mat4x3(texel.rgb, surface.color * texel.rgb, surface.color + texel.rgb, surface.color) *
        is_blend;
    surface.color = mix(surface.color, blended, texel.a);
    surface.emissive += texel.rgb * (texel.a * is_blend.w);
}

void apply_extension_maps(inout Surface surface) {
    vec4 specular_color = texture(specular_color_map, uv_of(SPECULAR_COLOR_SLOT));
    surface.specular_color *= specular_color.rgb;
    if (material.has_glossiness_map)
        surface.roughness = 1.0 - (1.0 - surface.roughness) * specular_color.a;
    surface.specular *= texture(specular_map, uv_of(SPECULAR_SLOT)).a;
    surface.clear_coat *= texture(clear_coat_map, uv_of(CLEAR_COAT_SLOT)).r;
    surface.sheen_color *= texture(sheen_color_map, uv_of(SHEEN_COLOR_SLOT)).rgb;
    surface.transmission *= texture(transmission_map, uv_of(TRANSMISSION_SLOT)).r;
}

// Returns the glow that it adds.
float apply_gloss_map(inout Surface surface) {
    const float ROUGHNESS_STOPS = 2.25; // by which full gloss lowers the roughness
    vec3 texel = texture(gloss_map, uv_of(GLOSS_SLOT)).rgb;
    surface.roughness *= exp2(-ROUGHNESS_STOPS * texel.r);
    surface.metallic = max(surface.metallic, texel.g);
    return texel.b;
}

vec3 fragment_position() {
    return ray_origin_at(gl_FragCoord.xy) + ray_step_at(gl_FragCoord.xy) * clip_change_and_depth.w;
}

vec4 fragment_motion() {
    return motion_texel(clip_change_and_depth.xyz, gl_FragCoord.xy, clip_change_and_depth.w);
}

Surface untextured_surface(vec3 color) {
    Surface surface = matte_surface(color, safe_normalize(vertex_normal));
    surface.emissive = material.emissive;
    surface.roughness = material.roughness;
    surface.metallic = material.metallic;
    surface.specular = material.specular;
    surface.specular_color = material.specular_color;
    surface.sheen_color = material.sheen_color;
    surface.sheen_roughness = material.sheen_roughness;
    surface.clear_coat = material.clear_coat;
    surface.clear_coat_roughness = material.clear_coat_roughness;
    surface.transmission = material.transmission;
    surface.is_unlit = material.is_unlit;
    surface.uses_frozen_camera = camera.is_frozen;
    return surface;
}

Surface evaluate_material(vec3 position, out float alpha) {
    vec4 color = vertex_color;
#ifdef HAS_BASE_COLOR_MAP
    color *= texture(base_color_map, uv_of(BASE_COLOR_SLOT));
#endif
    Surface surface = untextured_surface(color.rgb);
    float glow = material.glow;
#ifdef HAS_METALLIC_ROUGHNESS_MAP
    vec4 factors = texture(metallic_roughness_map, uv_of(METALLIC_ROUGHNESS_SLOT));
    surface.roughness *= factors.g;
    surface.metallic *= factors.b;
#endif
#ifdef HAS_NORMAL_MAP
    surface.normal = apply_normal_map(surface.normal, position, uv_of(NORMAL_SLOT));
#endif
#ifdef HAS_OCCLUSION_MAP
    surface.occlusion =
        mix(1.0, texture(occlusion_map, uv_of(OCCLUSION_SLOT)).r, material.occlusion_strength);
#endif
#ifdef HAS_EMISSIVE_MAP
    surface.emissive *= texture(emissive_map, uv_of(EMISSIVE_SLOT)).rgb;
#endif
#ifdef HAS_GLOSS_MAP
    glow += apply_gloss_map(surface);
#endif
#ifdef HAS_EXTENSION_MAPS
    apply_extension_maps(surface);
#endif
#ifdef HAS_LAYER
    apply_layer(surface, first_layer_map, 0);
#endif
#ifdef HAS_MORE_LAYERS
    apply_layer(surface, second_layer_map, 1);
    apply_layer(surface, third_layer_map, 2);
#endif
    surface.emissive +=
        surface.color * glow * (1.0 + material.glow_boost * glow * glow * surface.color);
    surface.color = apply_tint(surface.color);
#ifdef HAS_LIGHTMAP
    vec3 baked_light =
        texture(lightmap, unscrolled_uv_of(LIGHTMAP_SLOT)).rgb * material.lightmap_intensity;
    if (surface.is_unlit)
        surface.color *= baked_light;
    else
        surface.emissive += surface.color * baked_light * surface.occlusion;
    surface.occlusion = 0.0;
#endif
#ifdef HAS_ALPHA_TEST
    if (color.a < material.alpha_cutoff)
        discard;
#endif
    surface.normal = gl_FrontFacing ? surface.normal : -surface.normal;
    alpha = color.a;
    return surface;
}
