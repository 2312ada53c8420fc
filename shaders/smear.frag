// Options: GLASS STILL TRACED DEFOCUSED SHAPED
// Spreads a sub-frame over its slice of the shutter, and its patch of the lens. For each of several
// taps in those, it finds the pixel whose surface is here, and it averages what it finds.
flat in mat2x3 tile_candidates;
flat in mat2x3 tile_glass_candidates;

out vec4 out_color;

uniform sampler2D color;
uniform sampler2D motion;
uniform sampler2D glass_color;
uniform sampler2D glass_motion;
uniform vec3 spread;
uniform vec2 jitter;  // where in its pixel each sample was taken
uniform vec2 extent;  // how many slices back and forward this sub-frame speaks for: 1, or 0.5
uniform vec4 shutter; // its place in the shutter (-1..1), a slice's length there, triangle, gaussian
uniform vec2 taps;    // the fewest and the most
uniform float weight;

vec2 per_pixel;
vec2 aim;    // this pixel's middle, less the jitter
vec3 tap_at; // shutters from the sub-frame's instant, and a step on the lens

// The nearest texel, or the edge's.
vec4 texel_at(sampler2D layer, vec2 pixel) {
    return textureLod(layer, pixel * per_pixel, 0.0);
}

// Where what drifts so, and is here for the tap, was drawn.
vec2 source_for(vec3 drift) {
#ifdef DEFOCUSED
    return aim - drift.xy * tap_at.x - drift.z * tap_at.yz;
#else
    return aim - drift.xy * tap_at.x;
#endif
}

// Neighbouring sub-frames cross-fade, which hides the half pixel by which each is out of place.
float weight_at(float instant) {
    float fade = (instant < 0.0 ? extent.x : extent.y) < 1.0 ? 1.0 : 1.0 - abs(instant);
#ifdef SHAPED
    float place = shutter.x + shutter.y * instant;
    fade *= (1.0 - shutter.z * abs(place)) * exp(-shutter.w * place * place);
#endif
    return fade;
}

#ifdef TRACED
const float UNFOUND = 2.0 * EMPTY_DEPTH;

// A pixel in xy, and its depth in z.
struct Search {
    vec3 found;    // the nearest surface that is here for the tap
    vec3 farthest; // the best guess at what lies hidden behind
    vec4 missed;   // the motion texel of the nearest surface that was looked at but is not here
};

void look(sampler2D layer, vec3 drift, float slack, inout Search search) {
    vec2 at = source_for(drift);
    vec4 texel = texel_at(layer, at);
    vec2 its = source_for(texel.xyw);
    bool lands = min(largest(floor(its) - floor(at)) - 0.5, largest(its - at) - slack) < 0.0;
    float here = lands ? texel.z : UNFOUND, elsewhere = lands ? UNFOUND : texel.z;
    search.found = mix(search.found, vec3(at, here), bvec3(here < search.found.z));
    search.missed = mix(search.missed, texel, bvec4(elsewhere < search.missed.z));
    search.farthest = mix(search.farthest, vec3(at, texel.z), bvec3(texel.z > search.farthest.z));
}

vec3 trace(sampler2D layer, vec4 own, mat2x3 candidates) {
    Search search = Search(vec3(aim, UNFOUND), vec3(gl_FragCoord.xy, own.z), vec4(own.xy, UNFOUND, own.w));
    // The slack closes the cracks in a surface that is stretching.
    look(layer, own.xyw, 0.5, search);
    look(layer, candidates[0], 0.0, search);
    look(layer, candidates[1], 0.0, search);
    look(layer, search.missed.xyw, 0.0, search);
    return mix(search.farthest, search.found, bvec3(search.found.z < UNFOUND));
}

vec4 trace_glass(vec4 own, vec3 solid) {
    vec3 glass = trace(glass_motion, own, tile_glass_candidates);
    // There may be glass after all, hidden in this sub-frame by something solid in front.
    vec2 beside = mix(solid.xy, gl_FragCoord.xy, bvec2(own.z < EMPTY_DEPTH));
    float depth = texel_at(glass_motion, beside).z;
    bvec3 hidden = bvec3(glass.z >= EMPTY_DEPTH, depth < EMPTY_DEPTH, texel_at(motion, glass.xy).z < depth);
    glass = mix(glass, vec3(beside, depth), bvec3(all(hidden)));
    // The margin keeps glass that lies flat on a surface.
    return texel_at(glass_color, glass.xy) * float(glass.z < solid.z * 1.01);
}
#endif

vec3 seen_at_tap(vec4 own, vec4 own_glass, vec3 shade) {
    vec4 glass = vec4(0.0);
#ifdef TRACED
    vec3 solid = trace(motion, own, tile_candidates);
#ifdef GLASS
    glass = trace_glass(own_glass, solid);
#endif
#else
    vec2 solid = source_for(own.xyw);
#ifdef GLASS
    glass = texel_at(glass_color, solid);
#endif
#endif
    vec4 seen = texel_at(color, solid.xy);
#ifdef TRACED
    // This pixel's shade is only for its own surface.
    vec2 expected = source_for(own.xyw);
    bool is_other = largest(solid.xy - expected) > 0.5 + 0.2 * largest(aim - expected);
    shade = mix(shade, vec3(seen.a), bvec3(is_other));
#endif
    return glass.rgb + (1.0 - glass.a) * shade * seen.rgb;
}

void main() {
    per_pixel = 1.0 / size;
    vec4 unsmeared = texel_at(color, gl_FragCoord.xy);
    vec3 shade = kept_shade(unsmeared.a);
#ifdef STILL
    out_color = vec4(unsmeared.rgb * shade, 1.0) * weight;
#else
    aim = gl_FragCoord.xy - jitter;
    vec4 own = texel_at(motion, gl_FragCoord.xy), own_glass = texel_at(glass_motion, gl_FragCoord.xy);
    vec3 longest = max(abs(tile_candidates[0]), abs(tile_glass_candidates[0])) * spread;
    // Taps a whole pixel apart, or a whole fraction of one, cannot beat against the pixels.
    float span = extent.x + extent.y, streak = max(largest(longest.xy), 0.01) * span;
    float wanted = streak * ceil(max(taps.x, 4.0 * longest.z * longest.z) / streak);
    float count = min(wanted, taps.y);
    // Taps that are too few for the streak are scattered, which turns ghost copies into grain.
    // Others sit just off centre, so that they never fall on the edge between two pixels.
    float chance = scatter(gl_FragCoord.xy + 64.0 * jitter), phase = wanted < taps.y ? 0.47 : chance;
#ifdef DEFOCUSED
    const mat2 TURN = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));
    vec2 way = vec2(cos(2.0 * PI * chance), sin(2.0 * PI * chance)) * spread.z;
#endif
    vec4 sum = vec4(0.0);
    float tap = 0.0, pace = span / count;
    do {
        float share = min(count - tap, 1.0); // the last tap may stand for less
        float instant = (tap + share * phase) * pace - extent.x;
        tap_at.x = instant * spread.x;
#ifdef DEFOCUSED
        way = TURN * way;
        tap_at.yz = way * sqrt(fract(tap * 0.7548776662 + 7.0 * chance));
#endif
        sum += vec4(seen_at_tap(own, own_glass, shade), 1.0) * (share * weight_at(instant));
    } while (++tap < count);
    out_color = sum * (weight / sum.a);
#endif
}
