// Options: GLASS STILL TRACED
// Draws each tile that this variant of smear.frag is the cheapest right answer for.
layout(location = 0) in vec4 square; // as in square.vert

uniform sampler2D longest;
uniform sampler2D other;
uniform sampler2D low;
uniform sampler2D high;
uniform sampler2D glass_longest;
uniform sampler2D glass_other;
uniform sampler2D glass_low;
uniform sampler2D glass_high;
uniform vec2 viewport;
uniform vec3 spread;
uniform float is_layered; // 0 if the glass layer is not in use

flat out mat2x3 tile_candidates;
flat out mat2x3 tile_glass_candidates;

// In pixels, over what a sub-frame is spread: drifts closer than this can be taken for one,
const float SAME_DRIFT = 0.5;
// and one under this reaches no other pixel.
const float NO_DRIFT = 0.5;

void main() {
    ivec2 tile = ivec2(square.xy / square.z);
    vec3 least = texelFetch(low, tile, 0).xyz, most = texelFetch(high, tile, 0).xyz;
    vec4 second = texelFetch(other, tile, 0);
    tile_candidates = mat2x3(texelFetch(longest, tile, 0).xyz, second.xyz);
    tile_glass_candidates = mat2x3(0.0);
    vec3 glass_least = texelFetch(glass_low, tile, 0).xyz, glass_most = texelFetch(glass_high, tile, 0).xyz;
    bool has_glass = is_layered > 0.0 && glass_least.x <= glass_most.x;
#ifdef GLASS
    least = min(least, glass_least);
    most = max(most, glass_most);
    tile_glass_candidates =
        mat2x3(texelFetch(glass_longest, tile, 0).xyz, texelFetch(glass_other, tile, 0).xyz);
#endif
    // Differences that are small beside the drift itself are lost in its streak, and a drift that
    // changes gradually hides nothing.
    float unlike = largest((most - least) * spread);
    unlike = has_glass ? unlike : min(unlike, second.w * largest(spread));
    float streak = largest(max(abs(least), abs(most)) * spread);
    bool mixed = unlike > min(SAME_DRIFT, 0.2 * streak) + 0.15 * streak;
    bool still = streak < NO_DRIFT;
#if defined(STILL)
    bool mine = still && !has_glass;
#elif defined(GLASS) && defined(TRACED)
    bool mine = has_glass && !still && mixed;
#elif defined(GLASS)
    bool mine = has_glass && (still || !mixed);
#elif defined(TRACED)
    bool mine = !has_glass && !still && mixed;
#else
    bool mine = !has_glass && !still && !mixed;
#endif
    gl_Position = vec4(mine ? 2.0 * square.xy / viewport - 1.0 : vec2(9.0), 0.0, 1.0);
    gl_PointSize = square.z;
}
