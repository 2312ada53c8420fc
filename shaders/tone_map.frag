// Turns the sum of the sub-frames into the finished picture, with its top row first: exposure,
// bloom, white balance, vignette, tone curve, grade, LUT, grain and dither.
//
// Option HAS_BLOOM: the bloom pyramid is added.
// Option HAS_NEUTRAL_CURVE: the tone curve is the neutral one.
// Option HAS_FILMIC_CURVE: the tone curve is the filmic one.
// Option HAS_TONE_TABLE: it is the recording's. With none of the three, highlights are clipped.
// Option HAS_GRADE: grade.glsl is applied.
// Option HAS_GRAIN: film grain is added.
#include "common.glsl"
#include "grade.glsl"
#include "lut.glsl"
#include "srgb.glsl"

out vec4 out_color;

uniform sampler2D source; // a sum, whose alpha is the total weight
uniform sampler2D sky_matte; // the fraction of each pixel that shows the sky
uniform sampler2D bloom;
uniform sampler2D tone_table; // RetakeLook.tone_table, in include/retake/record.h

layout(std140) uniform ToneMapUniforms {
    vec3 white_balance; // a gain for each channel
    vec2 picture_size;
    vec2 pixel_to_bloom_uv;
    float bloom_strength;
    float exposure;
    float vignette;
    float grain_strength;
    float inverse_grain_size; // in pixels
    uint grain_seed;
    float max_code;     // the largest value of the output's integers; 0 for linear light in floats
    float dither_codes; // the width of the dither
    bool has_sky_matte;
    bool is_depth; // the source holds depth, which is only scaled
    float depth_scale;
} post;

// The tone curves would make infinity of much more light than this, and then NaN of that.
const float MAX_LIGHT = 1e20;

// Leaves all but the highlights alone, rolls those off without changing their hue, and lets only
// the very brightest fade towards white.
vec3 neutral_curve(vec3 light) {
    const float KNEE = 0.7;
    const float HEADROOM = 1.0 - KNEE;
    float peak = max(max_abs(light), KNEE);
    float over_knee = peak - KNEE;
    float new_peak = KNEE + HEADROOM * over_knee / (over_knee + HEADROOM);
    float compression = peak - new_peak;
    return mix(light * (new_peak / peak), vec3(new_peak), compression / (compression + 6.0));
}

// An S-curve in each channel. The channels leak into each other, as the layers of a film do, so
// that even a pure colour whitens when it is bright.
vec3 filmic_curve(vec3 light) {
    const float CONTRAST = 1.45;
    const float SCENE_GREY = 0.18;
    const float DISPLAY_GREY = 0.21;
    const float WHITE = 1.03;
    const float CROSSTALK = 0.03;
    vec3 mixed = mix(light, vec3(luminance(light)), CROSSTALK);
    vec3 raised = pow(mixed / SCENE_GREY + 1e-9, vec3(CONTRAST));
    return WHITE * raised / (raised + WHITE / DISPLAY_GREY - 1.0);
}

// Returns the screen's value. Below the table's first entry it falls straight to black.
float look_up_tone(float light) {
    const float FIRST_STOP = -12.0;
    float index = 2.0 * (log2(max(light, 1e-9)) - FIRST_STOP);
    vec2 uv = vec2((index + 0.5) / float(textureSize(tone_table, 0).x), 0.5);
    return textureLod(tone_table, uv, 0.0).r * min(light * exp2(-FIRST_STOP), 1.0);
}

// From -1 to 1, with a triangular distribution.
float grain_at(vec2 pixel) {
    uvec2 cell = uvec2(pixel * post.inverse_grain_size);
    uint bits = (cell.x + (cell.y << 16)) ^ post.grain_seed;
    for (int i = 0; i < 3; i++) {
        bits *= 0x9e3779b1u;
        bits ^= bits >> 15;
    }
    return float(int((bits & 0xffffu) + (bits >> 16))) / 65535.0 - 1.0;
}

float vignette_at(vec2 pixel) {
    vec2 from_centre = 2.0 * pixel - post.picture_size;
    float radius_squared =
        dot(from_centre, from_centre) / dot(post.picture_size, post.picture_size);
    return 1.0 - post.vignette * radius_squared * (0.4 + 0.6 * radius_squared);
}

// The vignette that goes with a tone table darkens the screen's value, as games' do. It leaves as
// much light in a corner as the other.
float screen_vignette_at(vec2 pixel) {
    vec2 from_centre = pixel / post.picture_size - 0.5;
    return pow(1.0 - dot(from_centre, from_centre), -log2(max(1.0 - post.vignette, 1e-6)) / 2.2);
}

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, post.picture_size.y - gl_FragCoord.y);
    vec4 sum = texelFetch(source, ivec2(pixel), 0);
    if (post.is_depth) {
        out_color = vec4(sum.rgb / sum.a * post.depth_scale, 1.0);
        return;
    }
    vec3 light = clamp(sum.rgb * (post.exposure / sum.a), 0.0, MAX_LIGHT);
#ifdef HAS_BLOOM
    light += textureLod(bloom, pixel * post.pixel_to_bloom_uv, 0.0).rgb * post.bloom_strength;
#endif
    light *= post.white_balance;
#ifndef HAS_TONE_TABLE
    light *= vignette_at(pixel);
#endif
    float alpha = 1.0;
    if (post.has_sky_matte)
        alpha = clamp(1.0 - texelFetch(sky_matte, ivec2(pixel), 0).r, 0.0, 1.0);
    if (post.max_code == 0.0) {
        out_color = vec4(light, alpha);
        return;
    }
    // With straight alpha, a glow over nothing needs some alpha in order to show.
    alpha = max(alpha, min(max_abs(light), 1.0));
    light /= max(alpha, 1e-9);
#if defined(HAS_NEUTRAL_CURVE)
    light = neutral_curve(light);
#elif defined(HAS_FILMIC_CURVE)
    light = filmic_curve(light);
#endif
#ifdef HAS_TONE_TABLE
    vec3 color = vec3(look_up_tone(light.r), look_up_tone(light.g), look_up_tone(light.b));
    color = min(color * screen_vignette_at(pixel), 1.0);
#else
    vec3 color = srgb_from_linear(min(light, 1.0));
#endif
#ifdef HAS_GRADE
    color = apply_grade(color);
#endif
    color = apply_lut(color);
#ifdef HAS_GRAIN
    float level = clamp(luminance(color), 0.0, 1.0); // mid tones show the most grain
    color += post.grain_strength * grain_at(pixel) * sqrt(level) * (1.0 - 0.8 * level);
#endif
    float dither = post.dither_codes * (r2_noise(gl_FragCoord.xy) - 0.5);
    vec3 codes = floor(color * post.max_code + 0.5 + dither);
    out_color = vec4(codes / post.max_code, alpha);
}
