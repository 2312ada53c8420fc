// Screen-space ambient occlusion, at a lower resolution than the picture. Each texel of a block of
// four by four samples other directions, and ambient_occlusion_blur.frag averages over a block.
//
// Occluders are of two kinds: those that move on screen as the surface does, and those that the
// camera follows, such as a car over a road. The second kind's occlusion must not be blurred.
#include "camera.glsl"
#include "surface.glsl"

out vec4 out_occlusion; // x by the first kind, y by the second kind, and z the depth

uniform usampler2D gbuffer_surface;
uniform sampler2D gbuffer_motion;

layout(std140) uniform AmbientOcclusionUniforms {
    float radius; // metres
    float max_radius_pixels;
    float pixels_per_metre; // where clip-space w is 1
    int pixels_per_texel;
} ssao;

const int SAMPLE_COUNT = 8;
const float MAX_DEPTH = 1e9; // anything farther is the sky

// The position that a pixel shows, and in w its speed on screen.
vec4 position_and_speed_at(ivec2 pixel) {
    vec2 centre = vec2(pixel) + 0.5;
    vec3 motion = texelFetch(gbuffer_motion, pixel, 0).xyz;
    return vec4(ray_origin_at(centre) + ray_step_at(centre) * min(motion.z, MAX_DEPTH),
                max_abs(motion.xy));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 last_pixel = ivec2(camera.viewport_size) - 1;
    ivec2 pixel = min(texel * ssao.pixels_per_texel + (ssao.pixels_per_texel >> 1), last_pixel);
    vec4 point = position_and_speed_at(pixel);
    float depth = min(texelFetch(gbuffer_motion, pixel, 0).z, MAX_DEPTH);
    vec3 normal = unpack_normal(texelFetch(gbuffer_surface, pixel, 0));
    float pixels_per_metre = ssao.pixels_per_metre / clip_w(depth);
    float min_radius_pixels = 3.0 * float(ssao.pixels_per_texel);
    float radius_pixels = clamp(ssao.radius * pixels_per_metre, min_radius_pixels,
                                max(ssao.max_radius_pixels, min_radius_pixels));
    float radius = radius_pixels / pixels_per_metre;
    float index_in_block = float((texel.x & 3) * 4 + (texel.y & 3));
    vec2 direction = vec2(cos(index_in_block * GOLDEN_ANGLE), sin(index_in_block * GOLDEN_ANGLE));
    vec2 occlusion = vec2(0.0);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        float fraction = (float(i) + fract(index_in_block * 0.4375) + 0.3) / float(SAMPLE_COUNT);
        ivec2 sample_pixel = pixel + ivec2(direction * (fraction * radius_pixels));
        vec4 occluder = position_and_speed_at(clamp(sample_pixel, ivec2(0), last_pixel));
        vec3 offset = occluder.xyz - point.xyz;
        // An occluder that is much slower on screen than the surface is followed by the camera.
        float followed = clamp(3.0 * (point.w - occluder.w) / (point.w + 1.0) - 1.0, 0.0, 1.0);
        float elevation = max(dot(safe_normalize(offset), normal) - 0.15, 0.0);
        float falloff = max(1.0 - 0.4 * (dot(offset, offset) / (radius * radius)), 0.0);
        occlusion += vec2(1.0 - followed, followed) * elevation * falloff;
        direction = GOLDEN_ROTATION * direction;
    }
    out_occlusion = vec4(occlusion * (float(depth < MAX_DEPTH) / float(SAMPLE_COUNT)), depth, 0.0);
}
