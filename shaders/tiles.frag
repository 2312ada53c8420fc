// Options: NEIGHBOURS
// Sums up the drift in each tile of pixels or, with NEIGHBOURS, in the tiles that can reach each
// tile. A drift is a motion texel's x, y and w.
layout(location = 0) out vec4 out_longest; // and the farthest depth
layout(location = 1) out vec4 out_other;   // the drift least like it, and the largest jump between two near pixels
layout(location = 2) out vec4 out_low;     // inside out if there is nothing
layout(location = 3) out vec4 out_high;

uniform sampler2D source; // motion, or with NEIGHBOURS the tiles' longest
uniform vec2 source_size;
uniform float tile_size;
uniform sampler2D touched; // by tile: whether this round draws it

bool is_touched(ivec2 tile) {
    return texelFetch(touched, tile, 0).r > 0.0;
}

vec3 longest = vec3(0.0);
vec3 other = vec3(0.0);

// Standing still needs no candidate: what stands still is found at its own pixel.
float novelty(vec3 drift) {
    return min(dot(drift, drift), dot(drift - longest, drift - longest));
}

void consider(vec3 drift) {
    bool longer = dot(drift, drift) > dot(longest, longest);
    vec3 rival = longer ? longest : drift;
    longest = longer ? drift : longest;
    other = novelty(rival) > novelty(other) ? rival : other;
}

#ifdef NEIGHBOURS
uniform sampler2D source_other;
uniform sampler2D source_low;
uniform sampler2D source_high;
uniform vec3 spread; // the shares of the shutter and of the lens that a sub-frame is spread over
uniform float span;  // tiles to each side

vec2 reach_of(vec3 low, vec3 high) {
    vec3 most = low.x > high.x ? vec3(0.0) : max(abs(low), abs(high)) * spread;
    return most.xy + most.z;
}

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    if (!is_touched(tile))
        discard;
    ivec2 first = max(tile - int(span), 0), end = min(tile + int(span) + 1, ivec2(source_size));
    vec2 own = reach_of(texelFetch(source_low, tile, 0).xyz, texelFetch(source_high, tile, 0).xyz);
    vec3 low = vec3(EMPTY_DEPTH), high = -low;
    float jump = 0.0;
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) {
            ivec2 at = ivec2(x, y);
            vec3 its_low = texelFetch(source_low, at, 0).xyz, its_high = texelFetch(source_high, at, 0).xyz;
            vec2 gap = (vec2(abs(at - tile)) - 1.0) * tile_size + 0.4;
            bool reaches = all(greaterThan(max(own, reach_of(its_low, its_high)), gap));
            consider(reaches ? texelFetch(source, at, 0).xyz : vec3(0.0));
            vec4 more = reaches ? texelFetch(source_other, at, 0) : vec4(0.0);
            consider(more.xyz);
            jump = max(jump, more.w);
            low = reaches ? min(low, its_low) : low;
            high = reaches ? max(high, its_high) : high;
        }
    }
    out_longest = vec4(longest, 0.0);
    out_other = vec4(other, jump);
    out_low = vec4(low, 0.0);
    out_high = vec4(high, 0.0);
}
#else
uniform vec2 stride; // powers of two. Rows are staggered

void main() {
    if (!is_touched(ivec2(gl_FragCoord.xy)))
        discard;
    ivec2 first = ivec2(gl_FragCoord.xy) * int(tile_size), last = ivec2(source_size) - 1;
    vec3 low = vec3(EMPTY_DEPTH), high = -low;
    float farthest = 0.0, jump = 0.0;
    // To and fro, and just into the next tiles, so that each sample lies near the one before.
    vec3 previous = texelFetch(source, min(first, last), 0).xyw;
    for (int y = 0; y <= int(tile_size); y += int(stride.y)) {
        bool back = (y & int(stride.y)) != 0;
        for (int x = 0; x <= int(tile_size); x += int(stride.x)) {
            ivec2 at = ivec2(back ? max(int(tile_size - 0.5 * stride.x) - x, 0) : x, y);
            vec4 texel = texelFetch(source, min(first + at, last), 0);
            jump = max(jump, largest(texel.xyw - previous));
            previous = texel.xyw;
            consider(texel.xyw);
            low = texel.z < EMPTY_DEPTH ? min(low, texel.xyw) : low;
            high = texel.z < EMPTY_DEPTH ? max(high, texel.xyw) : high;
            farthest = max(farthest, texel.z);
        }
    }
    out_longest = vec4(longest, farthest);
    out_other = vec4(other, jump);
    out_low = vec4(low, 0.0);
    out_high = vec4(high, 0.0);
}
#endif
