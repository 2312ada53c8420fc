// Shades a transparent mesh, for blending over what lies behind it.
//
// Option HAS_TRANSMISSION: light passes through it, and may be tinted, bent and scattered.
#include "lighting.glsl"
#include "material.glsl"
#include "opaque_copy.glsl"

layout(location = 0) out vec4 out_color; // linear, with premultiplied alpha
layout(location = 1) out vec4 out_motion;

// What is seen through the surface, as far as it is opaque.
vec3 refracted_color(Surface surface, vec3 position, vec3 to_eye) {
    const int TAP_COUNT = 4;
    const float SCATTER = 0.12; // of the picture's height, at a roughness of 1
    vec3 bent = refract(-to_eye, surface.normal, 1.0 / material.refractive_index);
    vec4 clip = camera.to_clip * vec4(position + bent * material.thickness, 1.0);
    vec2 pixel = (clip.xy / max(clip.w, 1e-6) + 1.0) * 0.5 * camera.viewport_size;
    float radius = SCATTER * camera.viewport_size.y * surface.roughness * surface.roughness;
    float angle = 2.0 * PI * r2_noise(gl_FragCoord.xy);
    vec2 tap = 0.6 * vec2(cos(angle), sin(angle));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAP_COUNT; i++) {
        sum += opaque_color_at(pixel + radius * (tap + 0.6 * opaque.jitter));
        tap = vec2(-tap.y, tap.x);
    }
    return sum / float(TAP_COUNT);
}

// Blending can let through only the same share of each channel, undisturbed. The rest is taken from
// the copy of the opaque layer, and so lacks any transparent surfaces that lie behind.
vec4 add_transmission(vec4 color, Surface surface, vec3 position, vec3 to_eye) {
    vec3 passed =
        reflectance_of(surface, to_eye).diffuse * surface.transmission * material.attenuation;
    float disturbance = material.thickness > 0.0 ? 1.0 : smoothstep(0.1, 0.25, surface.roughness);
    float blended = min(min(passed.r, passed.g), passed.b) * (1.0 - disturbance);
    return vec4(color.rgb + (passed - blended) * refracted_color(surface, position, to_eye),
                color.a * (1.0 - blended));
}

void main() {
    vec3 position = fragment_position();
    vec3 to_eye = -safe_normalize(ray_step_at(gl_FragCoord.xy));
    float alpha;
    Surface surface = evaluate_material(position, alpha);
#ifndef HAS_TRANSMISSION
    surface.transmission = 0.0;
#endif
    vec4 color = vec4(shade(surface, position, to_eye).color, material.coverage);
#ifdef HAS_TRANSMISSION
    color = add_transmission(color, surface, position, to_eye);
#endif
#ifdef HAS_FOG
    color = apply_fog(color, fog_between(ray_origin_at(gl_FragCoord.xy), position));
#endif
    out_color = color * (max(alpha, material.min_alpha) * material.override_opacity);
    if (max(max_abs(out_color.rgb), out_color.a) < MIN_VISIBLE_COLOR)
        discard;
    out_motion = fragment_motion();
}
