// Shades a transparent mesh with staged shading. Its stages blend with sRGB values, but the frame
// holds linear light. So they are run over a copy of the opaque layer, and the output is what turns
// that into their result. This is exact where no other transparent surface lies between.
//
// Option HAS_FOG: there is fog.
#include "fog.glsl"
#include "opaque_copy.glsl"
#include "staged_material.glsl"

layout(location = 0) out vec4 out_color; // linear, with premultiplied alpha
layout(location = 1) out vec4 out_motion;

void main() {
    vec3 behind = clamp(opaque_color_at(gl_FragCoord.xy), 0.0, 1.0);
    StageResult result = evaluate_stages(behind);
    // No more can be let through than leaves each channel's own light positive.
    vec3 ratio = (result.color + 1e-5) / (behind + 1e-5);
    float transmittance = clamp(min(result.transmittance, min(min(ratio.r, ratio.g), ratio.b)), 0.0, 1.0);
    vec3 light = max(result.color - transmittance * behind, 0.0);
    light = mix(light, apply_tint(light), 1.0 - transmittance);
    vec4 color = vec4(light * (1.0 + material.glow), 1.0 - transmittance);
#ifdef HAS_FOG
    vec3 eye = ray_origin_at(gl_FragCoord.xy);
    color = apply_fog(color, fog_between(eye, eye + ray_step_at(gl_FragCoord.xy) * clip_change_and_depth.w));
#endif
    out_color = color * material.override_opacity;
    // Over a dark level, a tenth of the usual threshold can still be seen.
    if (max(10.0 * max_abs(out_color.rgb), out_color.a) < MIN_VISIBLE_COLOR)
        discard;
    out_motion = fragment_motion();
}
