// Options: GLASS STILL TRACED TRACED_GLASS
// Draws one quad for each tile that this variant of smear.frag is the cheapest right answer for.
uniform sampler2D candidates;
uniform sampler2D bounds;
uniform sampler2D glass_candidates;
uniform sampler2D glass_bounds;
uniform vec2 size;
uniform float tile_size;

flat out vec4 tile_candidates;
flat out vec4 tile_glass_candidates;

// In pixels a slice: motions closer than this can be taken for one,
const float SAME_MOTION = 0.5;
// and one under this reaches no other pixel.
const float NO_MOTION = 0.5;

void main() {
    int columns = int(ceil(size.x / tile_size));
    int number = gl_VertexID / 6, corner = gl_VertexID % 6;
    ivec2 tile = ivec2(number % columns, number / columns);
    vec4 range = texelFetch(bounds, tile, 0);
    tile_candidates = texelFetch(candidates, tile, 0);
    tile_glass_candidates = vec4(0.0);
    bool has_glass = false;
#if defined(GLASS) || defined(TRACED_GLASS)
    vec4 glass_range = texelFetch(glass_bounds, tile, 0);
    has_glass = glass_range.x <= glass_range.z;
    range = vec4(min(range.xy, glass_range.xy), max(range.zw, glass_range.zw));
    tile_glass_candidates = texelFetch(glass_candidates, tile, 0);
#endif
    // Differences that are small beside the motion itself are lost in its streak.
    bool mixed = largest(range.zw - range.xy) > SAME_MOTION + 0.15 * largest(tile_candidates.xy);
    bool still = max(largest(range.xy), largest(range.zw)) < NO_MOTION;
#if defined(STILL)
    bool mine = still;
#elif defined(TRACED_GLASS)
    bool mine = !still && mixed && has_glass;
#elif defined(TRACED)
    bool mine = !still && mixed && !has_glass;
#else
    bool mine = !still && !mixed;
#endif
    ivec2 offset = ivec2(corner == 1 || corner >= 4, corner == 2 || corner == 3 || corner == 5);
    vec2 pixel = mine ? vec2(tile + offset) * tile_size : vec2(0.0);
    gl_Position = vec4(2.0 * pixel / size - 1.0, 0.0, 1.0);
}
