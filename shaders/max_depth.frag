// Downsamples depth to the farthest in each square cell of pixels, for occlusion culling.
#include "common.glsl"

out vec4 out_depth;

uniform sampler2D gbuffer_motion;

layout(std140) uniform MaxDepthUniforms {
    vec2 source_size;
    float cell_size;
} downsample;

void main() {
    vec2 first_pixel = floor(gl_FragCoord.xy) * downsample.cell_size + 0.5;
    vec2 pixel_to_uv = 1.0 / downsample.source_size;
    float size = min(downsample.cell_size, float(MAX_TILE_SIZE));
    float max_depth = 0.0;
    for (float y = 0.0; y < size; y++) {
        for (float x = 0.0; x < size; x++) {
            vec2 uv = (first_pixel + vec2(x, y)) * pixel_to_uv;
            max_depth = max(max_depth, textureLod(gbuffer_motion, uv, 0.0).z);
        }
    }
    out_depth = vec4(max_depth);
}
