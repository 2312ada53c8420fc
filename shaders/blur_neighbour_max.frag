// For each tile, merges the summaries of all the tiles whose blur can reach it.
#include "blur_tile_summary.glsl"

// The outputs of blur_tile_max.frag.
uniform sampler2D tile_dominant;
uniform sampler2D tile_secondary;
uniform sampler2D tile_min;
uniform sampler2D tile_max;

layout(std140) uniform NeighbourMaxUniforms {
    vec3 blur_scale; // from a blur vector to the farthest that this sub-frame is spread, in pixels
    float tile_size;
    ivec2 tile_count;
    int radius; // in tiles
} search;

const int MAX_RADIUS = 8; // the largest that src/render/motion_blur.c asks for

// How many pixels a tile's blur extends across and up.
vec2 blur_extent(vec3 min_blur, vec3 max_blur) {
    vec3 extent = max(abs(min_blur), abs(max_blur)) * search.blur_scale;
    bool is_empty = min_blur.x > max_blur.x;
    return is_empty ? vec2(0.0) : extent.xy + extent.z;
}

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    if (!is_tile_drawn(tile))
        discard;
    int radius = min(search.radius, MAX_RADIUS);
    ivec2 first = max(tile - radius, 0);
    ivec2 end = min(tile + radius + 1, search.tile_count);
    vec2 own_extent =
        blur_extent(texelFetch(tile_min, tile, 0).xyz, texelFetch(tile_max, tile, 0).xyz);
    Candidates candidates = Candidates(vec3(0.0), vec3(0.0));
    vec3 min_blur = vec3(EMPTY_DEPTH);
    vec3 max_blur = -min_blur;
    float max_jump = 0.0;
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) {
            ivec2 neighbour = ivec2(x, y);
            vec3 neighbour_min = texelFetch(tile_min, neighbour, 0).xyz;
            vec3 neighbour_max = texelFetch(tile_max, neighbour, 0).xyz;
            vec2 extent = max(own_extent, blur_extent(neighbour_min, neighbour_max));
            vec2 gap_pixels = (vec2(abs(neighbour - tile)) - 1.0) * search.tile_size + 0.4;
            bool overlaps = all(greaterThan(extent, gap_pixels));
            vec3 dominant = overlaps ? texelFetch(tile_dominant, neighbour, 0).xyz : vec3(0.0);
            vec4 secondary = overlaps ? texelFetch(tile_secondary, neighbour, 0) : vec4(0.0);
            offer_candidate(candidates, dominant);
            offer_candidate(candidates, secondary.xyz);
            max_jump = max(max_jump, secondary.w);
            min_blur = overlaps ? min(min_blur, neighbour_min) : min_blur;
            max_blur = overlaps ? max(max_blur, neighbour_max) : max_blur;
        }
    }
    out_dominant = vec4(candidates.dominant, 0.0);
    out_secondary = vec4(candidates.secondary, max_jump);
    out_min = vec4(min_blur, 0.0);
    out_max = vec4(max_blur, 0.0);
}
