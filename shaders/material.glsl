// Evaluates a mesh's material at one fragment, from the outputs of mesh.vert.
//
// Option HAS_BASE_COLOR_MAP: a texture multiplies the base colour.
// Option HAS_ALPHA_TEST: fragments under the alpha cutoff are discarded.
// Option HAS_DETAIL_MAPS: the other four textures are read. Any that is absent is white.
#include "camera.glsl"
#include "material_uniforms.glsl"
#include "surface.glsl"

in vec2 vertex_uv;
in vec4 clip_change_and_depth;
in vec4 vertex_color;
in vec3 vertex_normal;

uniform sampler2D base_color_map;

#ifdef HAS_DETAIL_MAPS
in vec2 vertex_second_uv;

uniform sampler2D metallic_roughness_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;

vec2 select_uv(bool uses_second_uv) {
    return uses_second_uv ? vertex_second_uv : vertex_uv;
}

// The tangents follow from how the position and the texture coordinates change across the screen.
vec3 apply_normal_map(vec3 normal, vec3 position, vec2 uv) {
    vec3 texel = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec3 along_x = cross(dFdy(position), normal);
    vec3 along_y = cross(normal, dFdx(position));
    float handedness = sign(dot(dFdx(position), along_x));
    vec3 tangent = safe_normalize(along_x * dFdx(uv).x + along_y * dFdy(uv).x) * handedness;
    vec3 bitangent = safe_normalize(along_x * dFdx(uv).y + along_y * dFdy(uv).y) * handedness;
    return safe_normalize(normal * texel.z +
                          (tangent * texel.x - bitangent * texel.y) * material.normal_scale);
}

void apply_detail_maps(inout Surface surface, vec3 position) {
    vec4 factors =
        texture(metallic_roughness_map, select_uv(material.metallic_roughness_uses_second_uv));
    surface.roughness *= factors.g;
    surface.metallic *= factors.b;
    surface.normal =
        apply_normal_map(surface.normal, position, select_uv(material.normal_uses_second_uv));
    float occlusion = texture(occlusion_map, select_uv(material.occlusion_uses_second_uv)).r;
    surface.occlusion = mix(1.0, occlusion, material.occlusion_strength);
    surface.emissive *= texture(emissive_map, select_uv(material.emissive_uses_second_uv)).rgb;
}
#endif

vec3 fragment_position() {
    return ray_origin_at(gl_FragCoord.xy) + ray_step_at(gl_FragCoord.xy) * clip_change_and_depth.w;
}

vec4 fragment_motion() {
    return motion_texel(clip_change_and_depth.xyz, gl_FragCoord.xy, clip_change_and_depth.w);
}

Surface evaluate_material(vec3 position, out float alpha) {
    vec4 color = vertex_color;
#ifdef HAS_BASE_COLOR_MAP
    color *= texture(base_color_map, vertex_uv);
#endif
    vec3 tinted_color = material.tint * (0.3 + 0.7 * luminance(color.rgb));
    Surface surface;
    surface.color = mix(color.rgb, tinted_color, material.tint_strength);
    surface.normal = safe_normalize(vertex_normal);
    surface.emissive = material.emissive;
    surface.roughness = material.roughness;
    surface.metallic = material.metallic;
    surface.specular = material.specular;
    surface.occlusion = 1.0;
    surface.is_unlit = material.is_unlit;
    surface.uses_frozen_camera = camera.is_frozen;
#ifdef HAS_DETAIL_MAPS
    apply_detail_maps(surface, position);
#endif
#ifdef HAS_ALPHA_TEST
    if (color.a < material.alpha_cutoff)
        discard;
#endif
    surface.normal = gl_FrontFacing ? surface.normal : -surface.normal;
    alpha = color.a;
    return surface;
}
