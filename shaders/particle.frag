// Draws a soft round particle, or a ribbon, which fades with age.
//
// Option HAS_FOG: there is fog.
#include "camera.glsl"
#include "fog.glsl"

in vec4 clip_change_and_depth;
in vec4 vertex_color;
in vec3 corner_and_life;

layout(location = 0) out vec4 out_color; // linear, with premultiplied alpha
layout(location = 1) out vec4 out_motion;

layout(std140) uniform ParticleShapeUniforms {
    bool is_ribbon;
} shape;

void main() {
    float depth = clip_change_and_depth.w;
    float life = corner_and_life.z;
    float life_left = 1.0 - life;
    float falloff = max(1.0 - dot(corner_and_life.xy, corner_and_life.xy), 0.0);
    float ribbon_strength = min(2.5 * falloff, 1.0) * life_left * (2.0 - life_left);
    float particle_strength = falloff * falloff * life_left * min(12.0 * life, 1.0);
    out_color = vertex_color * (shape.is_ribbon ? ribbon_strength : particle_strength);
#ifdef HAS_FOG
    vec3 ray_origin = ray_origin_at(gl_FragCoord.xy);
    vec3 position = ray_origin + ray_step_at(gl_FragCoord.xy) * depth;
    out_color.rgb = mix(out_color.rgb, fog.color * out_color.a, fog_between(ray_origin, position));
#endif
    bool is_alive = life_left >= 0.0 && life_left <= 1.0;
    if (!is_alive || max(max_abs(out_color.rgb), out_color.a) < MIN_VISIBLE_COLOR)
        discard;
    out_motion = motion_texel(clip_change_and_depth.xyz, gl_FragCoord.xy, depth);
}
