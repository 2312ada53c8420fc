// Summarises the blur vectors of the pixels in each tile.
#include "blur_tile_summary.glsl"

uniform sampler2D motion;

layout(std140) uniform TileMaxUniforms {
    ivec2 last_pixel;
    ivec2 stride; // pixels between samples. Each is a power of two
    int tile_size;
} tile_max;

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    if (!is_tile_drawn(tile))
        discard;
    int size = min(tile_max.tile_size, MAX_TILE_SIZE);
    ivec2 stride = max(tile_max.stride, 1);
    ivec2 last_pixel = tile_max.last_pixel;
    ivec2 first_pixel = tile * size;
    Candidates candidates = Candidates(vec3(0.0), vec3(0.0));
    vec3 min_blur = vec3(EMPTY_DEPTH);
    vec3 max_blur = -min_blur;
    float max_depth = 0.0;
    float max_jump = 0.0;
    // The rows are staggered, run in alternate directions, and reach just into the next tiles, so
    // that each sample lies near the one before.
    vec3 previous_blur = texelFetch(motion, min(first_pixel, last_pixel), 0).xyw;
    for (int y = 0; y <= size; y += stride.y) {
        bool is_reversed = (y & stride.y) != 0;
        for (int x = 0; x <= size; x += stride.x) {
            ivec2 offset = ivec2(is_reversed ? max(size - (stride.x >> 1) - x, 0) : x, y);
            vec4 texel = texelFetch(motion, min(first_pixel + offset, last_pixel), 0);
            vec3 blur = texel.xyw;
            bool has_surface = texel.z < EMPTY_DEPTH;
            max_jump = max(max_jump, max_abs(blur - previous_blur));
            previous_blur = blur;
            offer_candidate(candidates, blur);
            min_blur = has_surface ? min(min_blur, blur) : min_blur;
            max_blur = has_surface ? max(max_blur, blur) : max_blur;
            max_depth = max(max_depth, texel.z);
        }
    }
    out_dominant = vec4(candidates.dominant, max_depth);
    out_secondary = vec4(candidates.secondary, max_jump);
    out_min = vec4(min_blur, 0.0);
    out_max = vec4(max_blur, 0.0);
}
