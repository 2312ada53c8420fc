// Shades a transparent mesh, for blending over what lies behind it.
#include "lighting.glsl"
#include "material.glsl"

layout(location = 0) out vec4 out_color; // linear, with premultiplied alpha
layout(location = 1) out vec4 out_motion;

void main() {
    vec3 position = fragment_position();
    float alpha;
    Surface surface = evaluate_material(position, alpha);
    vec3 color = shade(surface, position, -safe_normalize(ray_step_at(gl_FragCoord.xy))).color;
#ifdef HAS_FOG
    color = mix(color, fog.color * material.coverage,
                fog_between(ray_origin_at(gl_FragCoord.xy), position));
#endif
    float opacity = max(alpha, material.min_alpha) * material.override_opacity;
    out_color = vec4(color, material.coverage) * opacity;
    if (max(max_abs(out_color.rgb), out_color.a) < MIN_VISIBLE_COLOR)
        discard;
    out_motion = fragment_motion();
}
