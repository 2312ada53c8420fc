// A copy of the opaque layer's colour, for the surfaces that mirror or refract it.
#include "unblurred_shadow.glsl"

uniform sampler2D opaque_copy;

layout(std140) uniform OpaqueCopyUniforms {
    vec3 sun_to_sky_ratio;
    vec2 pixel_to_uv;
    vec2 jitter; // in the unit disc. It differs between sub-frames, which blurs a rough surface
} opaque;

vec3 opaque_color_at(vec2 pixel) {
    vec4 texel = textureLod(opaque_copy, pixel * opaque.pixel_to_uv, 0.0);
    return texel.rgb * unblurred_shadow_factor(texel.a, opaque.sun_to_sky_ratio);
}
