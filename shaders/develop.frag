// Options: BLOOM NEUTRAL FILMIC CURVES CUBE GRAIN
// Turns the sum of the sub-frames into the picture, top row first.
out vec4 out_color;

uniform sampler2D color; // its alpha is the sum of the weights
uniform float exposure;
uniform float vignette;
uniform float dither; // in steps of the output
uniform sampler2D matte; // the share of the sky that shows
uniform vec4 printing;   // the output's steps, or 0 for linear light; 1 with a matte; 1 for depth; and its scale
uniform sampler2D bloom;
uniform vec3 bloom_lookup; // from a pixel to the texture, and its strength

// Leaves all but the highlights alone, rolls those off without changing their hue, and lets only
// the very brightest fade towards white.
vec3 neutral_tone(vec3 light) {
    const float KNEE = 0.7, ROOM = 1.0 - KNEE;
    float peak = max(largest(light), KNEE);
    float over = peak - KNEE;
    float fitted = KNEE + ROOM * over / (over + ROOM);
    float lost = peak - fitted;
    return mix(light * (fitted / peak), vec3(fitted), lost / (lost + 6.0));
}

// An S in each channel. The channels leak into each other, as a film's layers do,
// so that even a pure colour whitens when it is bright.
vec3 filmic_tone(vec3 light) {
    const float CONTRAST = 1.45, GREY = 0.18, SHOWN_GREY = 0.21, WHITE = 1.03, LEAK = 0.03;
    vec3 raised = pow(mix(light, vec3(brightness(light)), LEAK) / GREY + 1e-9, vec3(CONTRAST));
    return WHITE * raised / (raised + WHITE / SHOWN_GREY - 1.0);
}

vec3 srgb_from_linear(vec3 light) {
    vec3 curved = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(light * 12.92, curved, greaterThan(light, vec3(0.0031308)));
}

uniform float lut_strength;
#ifdef CURVES
uniform sampler2D curves; // its entries run on from row to row
uniform mat3 curves_domain; // its start, 1 / its length, and its last entry's number

float curve_at(float place, int channel) {
    int width = textureSize(curves, 0).x, entry = int(place), next = min(entry + 1, int(curves_domain[2].x));
    return mix(texelFetch(curves, ivec2(entry % width, entry / width), 0)[channel],
               texelFetch(curves, ivec2(next % width, next / width), 0)[channel], fract(place));
}
#endif
#ifdef CUBE
uniform sampler3D cube;
uniform mat3 cube_domain;
#endif

vec3 place_in(mat3 domain, vec3 shown) {
    return clamp((shown - domain[0]) * domain[1], 0.0, 1.0) * domain[2];
}

vec3 graded(vec3 shown) {
#ifdef CURVES
    vec3 place = place_in(curves_domain, shown);
    shown = vec3(curve_at(place.r, 0), curve_at(place.g, 1), curve_at(place.b, 2));
#endif
#ifdef CUBE
    shown = textureLod(cube, (place_in(cube_domain, shown) + 0.5) / (cube_domain[2] + 1.0), 0.0).rgb;
#endif
    return shown;
}

#ifdef GRAIN
uniform vec4 grain; // its strength, 1 / a grain's pixels, and two halves of the frame's seed

// From -1 to 1, mostly near 0.
float grain_at(vec2 pixel) {
    uvec2 cell = uvec2(pixel * grain.y);
    uint bits = (cell.x + (cell.y << 16)) ^ (uint(grain.z) + (uint(grain.w) << 16));
    for (int i = 0; i < 3; i++) {
        bits *= 0x9e3779b1u;
        bits ^= bits >> 15;
    }
    return float(int((bits & 0xffffu) + (bits >> 16))) / 65535.0 - 1.0;
}
#endif

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, size.y - gl_FragCoord.y);
    vec4 sum = texelFetch(color, ivec2(pixel), 0);
    if (printing.z > 0.0) {
        out_color = vec4(sum.rgb / sum.a * printing.w, 1.0);
        return;
    }
    vec3 light = max(sum.rgb * (exposure / sum.a), 0.0);
#ifdef BLOOM
    light += textureLod(bloom, pixel * bloom_lookup.xy, 0.0).rgb * bloom_lookup.z;
#endif
    vec2 off_centre = 2.0 * pixel - size;
    float outward = dot(off_centre, off_centre) / dot(size, size);
    light *= 1.0 - vignette * outward * (0.4 + 0.6 * outward);
    float alpha = printing.y > 0.0 ? clamp(1.0 - texelFetch(matte, ivec2(pixel), 0).r, 0.0, 1.0) : 1.0;
    if (printing.x == 0.0) {
        out_color = vec4(light, alpha);
        return;
    }
    // With a straight alpha, a glow over nothing must cover something to show.
    alpha = max(alpha, min(largest(light), 1.0));
    light /= max(alpha, 1e-9);
#if defined(NEUTRAL)
    light = neutral_tone(light);
#elif defined(FILMIC)
    light = filmic_tone(light);
#endif
    vec3 shown = srgb_from_linear(min(light, 1.0));
    shown = mix(shown, graded(shown), lut_strength);
#ifdef GRAIN
    float level = clamp(brightness(shown), 0.0, 1.0); // mid tones show the most
    shown += grain.x * grain_at(pixel) * sqrt(level) * (1.0 - 0.8 * level);
#endif
    vec3 steps = floor(shown * printing.x + 0.5 + dither * (scatter(gl_FragCoord.xy) - 0.5));
    out_color = vec4(steps / printing.x, alpha);
}
