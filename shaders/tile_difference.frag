// How far two sums of sub-frames are apart in each tile: the root mean square, in steps of 255.
#include "common.glsl"

out vec4 out_difference;

uniform sampler2D earlier_sum;
uniform sampler2D round_sum;
uniform sampler2D drawn_tiles; // not 0 for a tile that the round has drawn

layout(std140) uniform TileDifferenceUniforms {
    ivec2 last_pixel;
    int tile_size;
    float exposure;
} difference;

// Close enough to what a tone curve and the sRGB encoding make of a sum.
vec3 approximate_display_color(vec4 sum) {
    vec3 light = max(sum.rgb * (difference.exposure / max(sum.a, 1e-20)), 0.0);
    return sqrt((light + 0.002) / (1.0 + 0.4 * light)) * 280.0;
}

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy);
    if (texelFetch(drawn_tiles, tile, 0).r == 0.0)
        discard;
    int size = min(difference.tile_size, MAX_TILE_SIZE);
    float squared_sum = 0.0;
    // Half of the pixels are compared, in a chequerboard.
    for (int y = 0; y < size; y++) {
        for (int x = y & 1; x < size; x += 2) {
            ivec2 pixel = min(tile * size + ivec2(x, y), difference.last_pixel);
            vec3 delta = approximate_display_color(texelFetch(earlier_sum, pixel, 0)) -
                         approximate_display_color(texelFetch(round_sum, pixel, 0));
            squared_sum += dot(delta, delta);
        }
    }
    float value_count = 1.5 * float(size * size); // three channels of each of those pixels
    out_difference = vec4(sqrt(squared_sum / value_count));
}
