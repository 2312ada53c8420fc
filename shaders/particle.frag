// Draws a particle or a ribbon, which fades out where it meets a surface.
//
// Option HAS_OWN_TEXTURE: the texture is a picture. Otherwise it is src/scene/sprite_atlas.h's.
#include "camera.glsl"

in vec4 clip_change_and_depth;
in vec4 uv_and_age;
in vec4 ambient_and_opacity;
in vec4 sunlight_and_erosion;
in vec4 glow_and_heat;
in vec4 to_sun_and_softness;
in vec3 fog_color;

layout(location = 0) out vec4 out_color; // linear, with premultiplied alpha
layout(location = 1) out vec4 out_motion;

uniform sampler2D base_color_map;
uniform sampler2D gbuffer_motion;

// Fire has its own colour at a heat of about 0.7. Cooler, it is dimmer and deeper; hotter, whiter.
vec3 fire_color(vec3 color, float heat) {
    float peak = max(max_abs(color), 1e-9);
    vec3 hue =
        color / peak + 1e-6; // the middle channel rises first, so red turns yellow and not pink
    return pow(hue, 1.0 / (0.62 + heat * heat * (0.35 + 3.5 * hue))) * (peak * heat * heat * heat);
}

// The fraction of the sun's light that smoke sends to the eye. Its thin parts shine if backlit.
float smoke_scattering(vec2 normal, float density) {
    vec3 to_sun = to_sun_and_softness.xyz;
    float facing = dot(vec3(normal, sqrt(max(1.0 - dot(normal, normal), 0.0))), to_sun);
    float behind = max(-to_sun.z, 0.0);
    return clamp(0.42 + 0.45 * facing, 0.1, 1.0) + 0.6 * behind * behind * (1.0 - density);
}

// Returns its colour where it is dense, and its density.
vec4 shade_sprite(vec4 texel) {
#ifdef HAS_OWN_TEXTURE
    return vec4(ambient_and_opacity.rgb + 0.5 * sunlight_and_erosion.rgb + glow_and_heat.rgb, 1.0) *
           texel;
#else
    float exposure = texel.b;
    float worn = sunlight_and_erosion.w * (1.25 - 0.6 * exposure);
    float density = max(texel.a - worn, 0.0) / (1.0 - 0.5 * worn);
    vec3 reflected = ambient_and_opacity.rgb +
                     sunlight_and_erosion.rgb * smoke_scattering(2.0 * texel.rg - 1.0, density);
    float heat = glow_and_heat.w * (0.32 + 0.72 * exposure) * (0.6 + 0.4 * texel.a);
    vec3 emitted = glow_and_heat.w > 0.0 ? fire_color(glow_and_heat.rgb, heat) : glow_and_heat.rgb;
    return vec4(reflected * (0.72 + 0.34 * exposure) + emitted, density);
#endif
}

void main() {
    vec4 sprite = shade_sprite(texture(base_color_map, uv_and_age.xy));
    float depth = clip_change_and_depth.w;
    float softness = to_sun_and_softness.w;
    float clearance = texelFetch(gbuffer_motion, ivec2(gl_FragCoord.xy), 0).z - depth;
    float edge = softness > 0.0 ? smoothstep(-0.5, 0.5, min(clearance, 1e9) * softness) : 1.0;
    out_color = vec4(sprite.rgb + fog_color, ambient_and_opacity.a) * (sprite.a * edge);
    bool is_alive = min(uv_and_age.z, uv_and_age.w) >= 0.0;
    if (!is_alive || max(max_abs(out_color.rgb), out_color.a) < MIN_VISIBLE_COLOR)
        discard;
    out_motion = motion_texel(clip_change_and_depth.xyz, gl_FragCoord.xy, depth);
    // A sprite shows a little way behind a surface, where the blur must not take it to be hidden.
    out_motion.z += min(clearance, 0.0);
}
