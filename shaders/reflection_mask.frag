// Keeps the pixels whose reflection of the scene would show. A software driver saves nothing when a
// shader returns early, but it does skip the pixels that fail a depth test.
#include "camera.glsl"
#include "reflection_weight.glsl"

void main() {
    Surface surface = read_surface(ivec2(gl_FragCoord.xy));
    vec4 weights = reflection_weights(surface, -safe_normalize(ray_step_at(gl_FragCoord.xy)));
    bool is_sky = texelFetch(gbuffer_motion, ivec2(gl_FragCoord.xy), 0).z >= SKY_DEPTH;
    if (is_sky || surface.is_unlit || max_abs(weights.rgb) + weights.a < MIN_VISIBLE_WEIGHT)
        discard;
}
