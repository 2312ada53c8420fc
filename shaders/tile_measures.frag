// Measures each tile after a round of sub-frames, for the estimate of its error. The output is as
// TileMeasures has it, in src/render/tiles.h. A few of the tile's rows and columns are sampled, so
// that every edge across the tile crosses some of them.
#include "common.glsl"

out vec4 out_measures;

uniform sampler2D earlier_sum;
uniform sampler2D round_sum;
uniform sampler2D drawn_tiles; // not 0 for a tile that the round has drawn

layout(std140) uniform TileMeasureUniforms {
    vec2 pixel_to_uv;
    float tile_size;
    float line_spacing; // pixels between the rows that are sampled, and between the columns
    float exposure;
} measure;

// The first round has two of the picture's first three sub-frames. A shaped shutter gives them less
// weight, which matters little to the sharpness.
const float FIRST_ROUND_SHARE = 2.0 / 3.0;

// Close enough to what a tone curve and the sRGB encoding make of a sum, in 8-bit levels.
vec3 display_color_at(sampler2D sums, vec2 pixel) {
    vec4 sum = textureLod(sums, pixel * measure.pixel_to_uv, 0.0);
    vec3 light = max(sum.rgb * (measure.exposure / max(sum.a, 1e-20)), 0.0);
    const float BLACK_OFFSET = 0.002; // keeps the slope finite, as sRGB's linear segment does
    const float SHOULDER = 0.4;
    const float LEVELS = 280.0;
    return sqrt((light + BLACK_OFFSET) / (1.0 + SHOULDER * light)) * LEVELS;
}

// Returns sums over one row or column: of the squared differences between the round and the earlier
// sum, of the squared second differences along it, and of its colours. It starts a pixel early and
// ends a pixel late, for those second differences.
vec3 measure_line(vec2 first_pixel, vec2 direction, float size) {
    vec3 totals = vec3(0.0);
    vec3 before_previous = vec3(0.0);
    vec3 previous = vec3(0.0);
    for (float along = -1.0; along <= size; along++) {
        vec2 pixel = first_pixel + along * direction;
        vec3 earlier = display_color_at(earlier_sum, pixel);
        vec3 difference = display_color_at(round_sum, pixel) - earlier;
        vec3 color = earlier + FIRST_ROUND_SHARE * difference;
        vec3 second_difference = color - 2.0 * previous + before_previous;
        float is_inside = float(along >= 0.0 && along < size);
        totals += vec3(dot(difference, difference) * is_inside,
                       dot(second_difference, second_difference) * float(along >= 1.0),
                       (color.r + color.g + color.b) * is_inside);
        before_previous = previous;
        previous = color;
    }
    return totals;
}

void main() {
    if (texelFetch(drawn_tiles, ivec2(gl_FragCoord.xy), 0).r == 0.0)
        discard;
    float size = min(measure.tile_size, float(MAX_TILE_SIZE));
    float spacing = max(measure.line_spacing, 1.0);
    vec2 corner = floor(gl_FragCoord.xy) * size + 0.5;
    vec3 totals = vec3(0.0);
    for (float offset = 0.5 * spacing; offset < size; offset += spacing) {
        totals += measure_line(corner + vec2(0.0, offset), vec2(1.0, 0.0), size);
        totals += measure_line(corner + vec2(offset, 0.0), vec2(0.0, 1.0), size);
    }
    float channel_samples = 3.0 * 2.0 * size * size / spacing;
    vec3 means = totals / channel_samples;
    // The second differences across and up are added, and not averaged.
    out_measures = vec4(sqrt(means.x), sqrt(2.0 * means.y), means.z, 0.0);
}
