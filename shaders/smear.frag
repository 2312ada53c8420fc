// Options: GLASS STILL TRACED TRACED_GLASS
// Spreads a sub-frame over its slice of the shutter. For each of several instants it finds the
// pixel whose surface is here at that instant, and it averages what it finds.
flat in vec4 tile_candidates;
flat in vec4 tile_glass_candidates;

out vec4 out_color;

uniform sampler2D color;
uniform sampler2D motion;
uniform sampler2D glass_color;
uniform sampler2D glass_motion;
uniform vec2 size;
uniform vec2 jitter;  // where in its pixel each sample was taken
uniform vec2 extent;  // how many slices back and forward this sub-frame speaks for: 1, or 0.5
uniform vec4 shutter; // its place in the shutter (-1..1), a slice's length there, triangle, gaussian
uniform vec2 taps;    // the fewest and the most
uniform float weight;

ivec2 here;

ivec2 source_for(vec2 velocity, float instant) {
    return clamp(here - ivec2(round(velocity * instant + jitter)), ivec2(0), ivec2(size) - 1);
}

// Neighbouring sub-frames cross-fade, which hides the half pixel by which each is out of place.
float weight_at(float instant) {
    float fade = (instant < 0.0 ? extent.x : extent.y) < 1.0 ? 1.0 : 1.0 - abs(instant);
    float place = shutter.x + shutter.y * instant;
    return fade * (1.0 - shutter.z * abs(place)) * exp(-shutter.w * place * place);
}

#if defined(TRACED) || defined(TRACED_GLASS)
struct Search {
    ivec2 found; // the nearest surface that is here at the instant
    float depth;
    ivec2 farthest; // the best guess at what lies hidden behind
    float farthest_depth;
    vec3 missed; // the motion and depth of the nearest surface that was looked at but is not here
};

void look(sampler2D layer, vec2 velocity, float instant, float slack, inout Search search) {
    ivec2 at = source_for(velocity, instant);
    vec3 texel = texelFetch(layer, at, 0).xyz;
    bool lands = source_for(texel.xy, instant) == at ||
                 largest((texel.xy - velocity) * instant) < slack;
    if (lands && texel.z < search.depth) {
        search.found = at;
        search.depth = texel.z;
    }
    if (!lands && texel.z < search.missed.z)
        search.missed = texel;
    if (texel.z > search.farthest_depth) {
        search.farthest = at;
        search.farthest_depth = texel.z;
    }
}

// Gives the pixel in xy and its depth in z.
vec3 trace(sampler2D layer, vec3 own, vec4 candidates, float instant) {
    const float UNFOUND = 2.0 * EMPTY_DEPTH;
    Search search = Search(here, UNFOUND, here, own.z, vec3(own.xy, UNFOUND));
    // The slack closes the cracks in a surface that is stretching.
    look(layer, own.xy, instant, 0.5, search);
    look(layer, candidates.xy, instant, 0.0, search);
    look(layer, candidates.zw, instant, 0.0, search);
    look(layer, search.missed.xy, instant, 0.0, search);
    return search.depth < UNFOUND ? vec3(search.found, search.depth)
                                  : vec3(search.farthest, search.farthest_depth);
}
#endif

#ifdef TRACED_GLASS
vec4 trace_glass(vec3 own, vec3 solid, float instant) {
    vec3 glass = trace(glass_motion, own, tile_glass_candidates, instant);
    if (glass.z >= EMPTY_DEPTH) {
        // There may be glass after all, hidden in this sub-frame by something solid in front.
        ivec2 beside = own.z < EMPTY_DEPTH ? here : ivec2(solid.xy);
        float depth = texelFetch(glass_motion, beside, 0).z;
        if (depth < EMPTY_DEPTH && texelFetch(motion, ivec2(glass.xy), 0).z < depth)
            glass = vec3(beside, depth);
    }
    // The margin keeps glass that lies flat on a surface.
    return glass.z < solid.z * 1.01 ? texelFetch(glass_color, ivec2(glass.xy), 0) : vec4(0.0);
}
#endif

#ifdef STILL
void main() {
    here = ivec2(gl_FragCoord.xy);
    vec3 seen = texelFetch(color, here, 0).rgb;
#ifdef GLASS
    vec4 glass = texelFetch(glass_color, here, 0);
    seen = glass.rgb + (1.0 - glass.a) * seen;
#endif
    out_color = vec4(seen, 1.0) * weight;
}
#else
void main() {
    here = ivec2(gl_FragCoord.xy);
    vec3 own = texelFetch(motion, here, 0).xyz;
#ifdef TRACED_GLASS
    vec3 own_glass = texelFetch(glass_motion, here, 0).xyz;
#endif
    float streak = max(largest(tile_candidates.xy), largest(tile_glass_candidates.xy));
    // Taps a whole pixel apart, or a whole fraction of one, cannot beat against the pixels.
    float span = extent.x + extent.y;
    streak = max(streak, 0.01);
    float wanted = streak * span * ceil(taps.x / (streak * span));
    float count = min(wanted, taps.y);
    // Taps that are too few for the streak are scattered, which turns ghost copies into grain.
    // Others sit just off centre, so that they never fall on the edge between two pixels.
    float phase = wanted < taps.y ? 0.47 : scatter(gl_FragCoord.xy + 64.0 * jitter);
    vec4 sum = vec4(0.0);
    for (float tap = 0.0; tap < count; tap++) {
        float share = min(count - tap, 1.0); // the last tap may stand for less
        float instant = span * (tap + share * phase) / count - extent.x;
        vec4 glass = vec4(0.0);
#if defined(TRACED) || defined(TRACED_GLASS)
        vec3 solid = trace(motion, own, tile_candidates, instant);
        ivec2 at = ivec2(solid.xy);
#ifdef TRACED_GLASS
        glass = trace_glass(own_glass, solid, instant);
#endif
#else
        ivec2 at = source_for(own.xy, instant);
#ifdef GLASS
        glass = texelFetch(glass_color, at, 0);
#endif
#endif
        vec3 seen = glass.rgb + (1.0 - glass.a) * texelFetch(color, at, 0).rgb;
        sum += vec4(seen, 1.0) * (share * weight_at(instant));
    }
    out_color = sum / sum.a * weight;
}
#endif
