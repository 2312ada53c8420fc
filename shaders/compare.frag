// How far two sums of sub-frames are apart in each tile: the root mean square, in steps of 255.
out vec4 out_difference;

uniform sampler2D earlier;
uniform sampler2D later;
uniform sampler2D touched; // by tile: whether the round drew it
uniform float tile_size;
uniform float exposure;

// Near enough to what a tone curve and sRGB make of it.
vec3 shown(vec4 sum) {
    vec3 light = max(sum.rgb * (exposure / max(sum.a, 1e-20)), 0.0);
    return sqrt((light + 0.002) / (1.0 + 0.4 * light)) * 280.0;
}

void main() {
    if (texelFetch(touched, ivec2(gl_FragCoord.xy), 0).r == 0.0)
        discard;
    ivec2 first = ivec2(gl_FragCoord.xy) * int(tile_size), last = ivec2(size) - 1;
    float sum = 0.0;
    for (int y = 0; y < int(tile_size); y++) {
        for (int x = y & 1; x < int(tile_size); x += 2) {
            ivec2 at = min(first + ivec2(x, y), last);
            vec3 apart = shown(texelFetch(earlier, at, 0)) - shown(texelFetch(later, at, 0));
            sum += dot(apart, apart);
        }
    }
    out_difference = vec4(sqrt(sum / (1.5 * tile_size * tile_size)));
}
