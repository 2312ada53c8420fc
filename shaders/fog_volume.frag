// Draws a box of fog over the opaque surfaces that are seen through it, as a decal. Its share of a
// pixel's sRGB value is the square root of the part of the fog's distance that lies before the surface.
#include "camera.glsl"
#include "srgb.glsl"
#include "surface.glsl"

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_emissive;

uniform usampler2D gbuffer_surface;
uniform sampler2D gbuffer_motion;

layout(std140) uniform FogVolumeUniforms {
    mat4 to_box; // from frame space to a box from 0 to 1
    vec4 color;
    float inverse_distance;
} volume;

float length_in_box(vec2 pixel, float depth) {
    vec3 ray_step = ray_step_at(pixel);
    vec3 start = (volume.to_box * vec4(ray_origin_at(pixel), 1.0)).xyz;
    vec3 step = mat3(volume.to_box) * ray_step;
    step = mix(step, vec3(1e-12), lessThan(abs(step), vec3(1e-12)));
    vec3 entries = min(-start / step, (1.0 - start) / step);
    vec3 exits = max(-start / step, (1.0 - start) / step);
    float entry = max(max(entries.x, entries.y), max(entries.z, 0.0));
    float exit = min(min(exits.x, exits.y), min(exits.z, depth));
    return max(exit - entry, 0.0) * length(ray_step);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float thickness = length_in_box(gl_FragCoord.xy, texelFetch(gbuffer_motion, pixel, 0).z);
    if (!(thickness > 0.0))
        discard;
    float share = sqrt(min(thickness * volume.inverse_distance, 1.0)) * volume.color.a;
    // Only baked light is known yet. The rest is dimmed by about as much.
    Surface surface = unpack_surface(texelFetch(gbuffer_surface, pixel, 0));
    vec3 behind = min(surface.emissive + (surface.is_unlit ? surface.color : vec3(0.0)), 1.0);
    vec3 fogged = linear_from_srgb(mix(srgb_from_linear(behind), srgb_from_linear(volume.color.rgb), share));
    float transmittance = pow(1.0 - share, 2.2);
    out_color = vec4(0.0, 0.0, 0.0, 1.0 - transmittance);
    out_emissive = vec4(max(fogged - transmittance * behind, 0.0), 1.0 - transmittance);
}
