// Options: NEIGHBOURS
// Sums up the motion in each tile of pixels or, with NEIGHBOURS, in the tiles around each tile.
layout(location = 0) out vec4 out_candidates; // the longest motion, and the one least like it
layout(location = 1) out vec4 out_bounds;     // least and greatest motion; inside out if none

uniform sampler2D source; // motion, or with NEIGHBOURS the tiles' candidates
uniform vec2 source_size;
uniform float span; // pixels across a tile, or with NEIGHBOURS tiles to each side
#ifdef NEIGHBOURS
uniform sampler2D source_bounds;
const int STRIDE = 1;
#else
const int STRIDE = 2; // a chequerboard meets anything but a lone pixel or a perfect diagonal
#endif

vec2 longest = vec2(0.0);
vec2 other = vec2(0.0);

// Standing still needs no candidate: what stands still is found at its own pixel.
float novelty(vec2 motion) {
    return min(dot(motion, motion), dot(motion - longest, motion - longest));
}

void consider(vec2 motion) {
    bool longer = dot(motion, motion) > dot(longest, longest);
    vec2 rival = longer ? longest : motion;
    longest = longer ? motion : longest;
    other = novelty(rival) > novelty(other) ? rival : other;
}

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
#ifdef NEIGHBOURS
    ivec2 low = max(tile - int(span), 0);
    ivec2 high = min(tile + int(span) + 1, ivec2(source_size));
#else
    ivec2 low = tile * int(span);
    ivec2 high = min(low + int(span), ivec2(source_size));
#endif
    vec4 bounds = vec4(EMPTY_DEPTH, EMPTY_DEPTH, -EMPTY_DEPTH, -EMPTY_DEPTH);
    for (int y = low.y; y < high.y; y++) {
        for (int x = low.x + y % STRIDE; x < high.x; x += STRIDE) {
            vec4 texel = texelFetch(source, ivec2(x, y), 0);
            consider(texel.xy);
#ifdef NEIGHBOURS
            consider(texel.zw);
            vec4 more = texelFetch(source_bounds, ivec2(x, y), 0);
#else
            vec4 more = texel.z < EMPTY_DEPTH ? texel.xyxy : bounds;
#endif
            bounds = vec4(min(bounds.xy, more.xy), max(bounds.zw, more.zw));
        }
    }
    out_candidates = vec4(longest, other);
    out_bounds = bounds;
}
