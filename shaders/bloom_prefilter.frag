// Makes the base of the bloom pyramid: the picture's highlights, at a lower resolution.
#include "common.glsl"

out vec4 out_color;

uniform sampler2D source; // a sum, whose alpha is the total weight

layout(std140) uniform BloomPrefilterUniforms {
    ivec2 last_pixel;
    int pixels_per_texel;
    float exposure;
    float threshold;
} prefilter;

const float MAX_LIGHT = 200.0;
const int MAX_PIXELS_PER_TEXEL = 72; // more than the largest picture has

void main() {
    int size = min(prefilter.pixels_per_texel, MAX_PIXELS_PER_TEXEL);
    vec3 sum = vec3(0.0);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            ivec2 pixel = min(ivec2(gl_FragCoord.xy) * size + ivec2(x, y), prefilter.last_pixel);
            vec4 texel = texelFetch(source, pixel, 0);
            vec3 light = clamp(texel.rgb * (prefilter.exposure / texel.a), 0.0, MAX_LIGHT);
            float excess = max(max_abs(light) - prefilter.threshold, 0.0);
            sum += light * (excess * excess / (excess * excess + 2.0));
        }
    }
    out_color = vec4(sum / float(size * size), 1.0);
}
