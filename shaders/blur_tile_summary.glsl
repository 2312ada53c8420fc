// The summary of the blur vectors in a tile, which blur_tile_max.frag and blur_neighbour_max.frag
// both write. The locations are those of TileAttachment, in src/render/motion_blur.c.
#include "common.glsl"

layout(location = 0) out vec4 out_dominant;  // w is the farthest depth
layout(location = 1) out vec4 out_secondary; // w is the largest jump between two nearby pixels
layout(location = 2) out vec4 out_min;       // above out_max if the tile is empty
layout(location = 3) out vec4 out_max;

uniform sampler2D drawn_tiles; // not 0 for a tile that this round draws

// The two blur vectors along which blur_gather.frag searches for surfaces.
struct Candidates {
    vec3 dominant;  // the longest
    vec3 secondary; // the least like the dominant one
};

bool is_tile_drawn(ivec2 tile) {
    return texelFetch(drawn_tiles, tile, 0).r > 0.0;
}

// A vector near zero is no use as a candidate, because a still surface is found at its own pixel.
float dissimilarity(vec3 blur, vec3 dominant) {
    return min(dot(blur, blur), dot(blur - dominant, blur - dominant));
}

void offer_candidate(inout Candidates candidates, vec3 blur) {
    bool is_longer = dot(blur, blur) > dot(candidates.dominant, candidates.dominant);
    vec3 shorter = is_longer ? candidates.dominant : blur;
    candidates.dominant = is_longer ? blur : candidates.dominant;
    bool is_less_alike = dissimilarity(shorter, candidates.dominant) >
                         dissimilarity(candidates.secondary, candidates.dominant);
    candidates.secondary = is_less_alike ? shorter : candidates.secondary;
}
