// The motion blur and defocus gather. It spreads a sub-frame over its slice of the shutter interval
// and its patch of the lens. Each tap is a time and a point on the lens. For each, it finds the
// pixel whose surface has moved to this one, and it averages the colours that it finds.
//
// Option HAS_DEFOCUS: the lens has an aperture.
// Option HAS_FULL_SEARCH: the search also covers a third surface crossing two others, and a
// transparent surface that this sub-frame hides. Both are rare, and cost a fifth more.
// Option HAS_SHAPED_SHUTTER: the shutter's weight varies over its interval.
#include "blur_gather.glsl"
#include "unblurred_shadow.glsl"

flat in mat2x3 opaque_candidates;
flat in mat2x3 transparent_candidates;

out vec4 out_color;

uniform sampler2D opaque_color;
uniform sampler2D opaque_motion;
uniform sampler2D transparent_color;
uniform sampler2D transparent_motion;

// More than the uniform max_taps ever asks for. It ends the loop even if a velocity is not finite.
const float TAP_LIMIT = 64.0;

vec2 pixel_to_uv;
vec2 target_pixel;    // this pixel's centre, less the jitter
float tap_time;       // shutter intervals from the sub-frame's instant
vec2 tap_lens_offset; // from the sub-frame's point on the lens

// The nearest texel, clamped to the edge.
vec4 texel_at(sampler2D layer, vec2 pixel) {
    return textureLod(layer, pixel * pixel_to_uv, 0.0);
}

// Where a surface with this blur vector was drawn, if the current tap sees it at this pixel.
vec2 source_pixel(vec3 blur) {
#ifdef HAS_DEFOCUS
    return target_pixel - blur.xy * tap_time - blur.z * tap_lens_offset;
#else
    return target_pixel - blur.xy * tap_time;
#endif
}

// The integral of the sub-frame's weight from its instant to a time, in slices. Neighbouring
// sub-frames cross-fade, which hides the half pixel by which each is out of place.
float cross_fade_integral(float slices) {
    float extent = mix(gather.slices_forward, gather.slices_back, slices < 0.0);
    return extent < 1.0 ? slices : slices - 0.5 * slices * abs(slices);
}

float shutter_weight(float slices) {
#ifdef HAS_SHAPED_SHUTTER
    float shutter_time = gather.slice_centre + gather.slice_length * slices;
    return (1.0 - gather.triangle_slope * abs(shutter_time)) *
           exp(-gather.gaussian_falloff * shutter_time * shutter_time);
#else
    return 1.0;
#endif
}

#ifdef HAS_MIXED_MOTION
const float NOT_FOUND = 2.0 * EMPTY_DEPTH;
const float NEAR_HIT_FRACTION = 0.35; // of the way that it has moved

// A vec3 here is a pixel, with its depth in z.
struct SurfaceSearch {
    vec3 nearest_hit;  // the nearest surface that the tap sees at this pixel
    vec3 farthest;     // the best guess at a surface that the sub-frame does not show
    vec3 near_hit; // a surface that a rough guess at its motion found, and that nearly gets here
    vec4 nearest_miss; // the motion texel of the nearest surface that was tried and is elsewhere
};

void try_blur_vector(sampler2D motion, vec3 blur, float slack_pixels, float near_fraction,
                     inout SurfaceSearch search) {
    vec2 pixel = source_pixel(blur);
    vec4 texel = texel_at(motion, pixel);
    vec2 implied_pixel = source_pixel(texel.xyw);
    bool is_hit = min(max_abs(floor(implied_pixel) - floor(pixel)) - 0.5,
                      max_abs(implied_pixel - pixel) - slack_pixels) < 0.0;
    bool is_near = max_abs(implied_pixel - pixel) < near_fraction * max_abs(target_pixel - pixel);
    search.near_hit =
        mix(search.near_hit, vec3(pixel, texel.z), bvec3(is_near && texel.z < search.near_hit.z));
    float hit_depth = is_hit ? texel.z : NOT_FOUND;
    float miss_depth = is_hit ? NOT_FOUND : texel.z;
    search.nearest_hit =
        mix(search.nearest_hit, vec3(pixel, hit_depth), bvec3(hit_depth < search.nearest_hit.z));
    search.nearest_miss =
        mix(search.nearest_miss, texel, bvec4(miss_depth < search.nearest_miss.z));
    search.farthest =
        mix(search.farthest, vec3(pixel, texel.z), bvec3(texel.z > search.farthest.z));
}

// Returns the source pixel of what the current tap sees in a layer, with its depth in z.
vec3 find_surface(sampler2D motion, vec4 own_motion, mat2x3 candidates) {
    SurfaceSearch search;
    search.nearest_hit = vec3(target_pixel, NOT_FOUND);
    search.near_hit = search.nearest_hit;
    search.farthest = vec3(gl_FragCoord.xy, own_motion.z);
    search.nearest_miss = vec4(own_motion.xy, NOT_FOUND, own_motion.w);
    // The slack closes the cracks in a surface that is stretching.
    try_blur_vector(motion, own_motion.xyw, 0.5, NEAR_HIT_FRACTION, search);
    bool is_own_surface =
        max_abs(candidates[0] - own_motion.xyw) < NEAR_HIT_FRACTION * max_abs(candidates[0]);
    try_blur_vector(motion, candidates[0], 0.0, is_own_surface ? 0.0 : NEAR_HIT_FRACTION, search);
#ifdef HAS_FULL_SEARCH
    try_blur_vector(motion, candidates[1], 0.0, 0.0, search);
#endif
    try_blur_vector(motion, search.nearest_miss.xyw, 0.0, 0.0, search);
    // In a grating, a second look falls through a hole as often as the first did, which would count
    // each hole twice. So the first look stands if the second found nothing of that surface.
    search.nearest_hit = mix(search.nearest_hit, search.near_hit,
                             bvec3(search.near_hit.z * 1.2 < search.nearest_hit.z));
    return mix(search.farthest, search.nearest_hit, bvec3(search.nearest_hit.z < NOT_FOUND));
}

// `opaque` is what find_surface gave for the opaque layer.
vec4 find_transparent_color(vec4 own_motion, vec3 opaque) {
    vec3 found = find_surface(transparent_motion, own_motion, transparent_candidates);
#ifdef HAS_FULL_SEARCH
    // If nothing was found, an opaque surface may be hiding the transparent one in this sub-frame.
    vec2 fallback_pixel = mix(opaque.xy, gl_FragCoord.xy, bvec2(own_motion.z < EMPTY_DEPTH));
    float fallback_depth = texel_at(transparent_motion, fallback_pixel).z;
    bool is_hidden = all(bvec3(found.z >= EMPTY_DEPTH, fallback_depth < EMPTY_DEPTH,
                               texel_at(opaque_motion, found.xy).z < fallback_depth));
    found = mix(found, vec3(fallback_pixel, fallback_depth), bvec3(is_hidden));
#endif
    // The margin keeps a transparent surface that lies flat on an opaque one.
    return texel_at(transparent_color, found.xy) * float(found.z < opaque.z * 1.01);
}
#endif

// `shadow` is this pixel's unblurred_shadow_factor.
vec3 tap_color(vec4 own_opaque_motion, vec4 own_transparent_motion, vec3 shadow) {
    vec2 own_source = source_pixel(own_opaque_motion.xyw);
    vec4 transparent = vec4(0.0);
#ifdef HAS_MIXED_MOTION
    vec3 found = find_surface(opaque_motion, own_opaque_motion, opaque_candidates);
    vec4 opaque = texel_at(opaque_color, found.xy);
    // This pixel's shadow applies only to its own surface.
    bool is_other_surface =
        max_abs(found.xy - own_source) > 0.5 + 0.2 * max_abs(target_pixel - own_source);
    shadow = mix(shadow, vec3(opaque.a), bvec3(is_other_surface));
#ifdef HAS_TRANSPARENCY
    transparent = find_transparent_color(own_transparent_motion, found);
#endif
#else
    vec4 opaque = texel_at(opaque_color, own_source);
#ifdef HAS_TRANSPARENCY
    transparent = texel_at(transparent_color, own_source);
#endif
#endif
    return transparent.rgb + (1.0 - transparent.a) * shadow * opaque.rgb;
}

// The blur vector that sets the spacing of the taps, in pixels for one slice.
vec3 leading_blur(vec4 own_motion) {
#ifdef HAS_MIXED_MOTION
    vec3 opaque = opaque_candidates[0];
    vec3 transparent = transparent_candidates[0];
    vec2 velocity = max_abs(opaque.xy) < max_abs(transparent.xy) ? transparent.xy : opaque.xy;
    return vec3(velocity, max(abs(opaque.z), abs(transparent.z))) * gather.blur_scale;
#else
    return own_motion.xyw * gather.blur_scale;
#endif
}

// Returns the weighted sum of the taps' colours, with the total weight in its alpha.
vec4 sum_taps(vec3 shadow) {
    target_pixel = gl_FragCoord.xy - gather.jitter;
    vec4 own_opaque_motion = texel_at(opaque_motion, gl_FragCoord.xy);
    vec4 own_transparent_motion = texel_at(transparent_motion, gl_FragCoord.xy);
    vec3 blur = leading_blur(own_opaque_motion);
    bool is_mostly_across = abs(blur.x) > abs(blur.y);
    float velocity = is_mostly_across ? blur.x : blur.y;
    float jitter = is_mostly_across ? gather.jitter.x : gather.jitter.y;
    float speed = max(abs(velocity), 0.01);
    float total_slices = gather.slices_back + gather.slices_forward;

    // Each tap stands for a span of time. The spans begin and end where the streak crosses from one
    // texel to the next along its major axis, so that the sum is the streak's exact integral.
    float taps_per_pixel = ceil(max(1.0, 4.0 * blur.z * blur.z) / (speed * total_slices));
    float span = 1.0 / (speed * taps_per_pixel);
    float crossing = (0.5 - (velocity < 0.0 ? -jitter : jitter)) / speed;
    float first_span = span * (1.0 - fract(-(crossing + gather.slices_back) / span));
    // Taps that are too few for that are offset at random, which turns ghost copies into grain.
    float random = r2_noise(gl_FragCoord.xy + 64.0 * gather.jitter);
    bool is_undersampled = span * gather.max_taps < total_slices;
    span = is_undersampled ? total_slices / floor(gather.max_taps) + 1e-5 : span;
    first_span = is_undersampled ? span : first_span;
    float phase = is_undersampled ? random : 0.5;
#ifdef HAS_DEFOCUS
    vec2 to_patch_rim = vec2(cos(2.0 * PI * random), sin(2.0 * PI * random)) * gather.blur_scale.z;
#endif

    vec4 sum = vec4(0.0);
    float start = -gather.slices_back;
    float end = start + first_span;
    float start_integral = cross_fade_integral(start);
    float tap = 0.0;
    do {
        end = min(end, gather.slices_forward);
        float slices = mix(start, end, phase);
        tap_time = slices * gather.blur_scale.x;
#ifdef HAS_DEFOCUS
        to_patch_rim = GOLDEN_ROTATION * to_patch_rim;
        tap_lens_offset = to_patch_rim * sqrt(fract(tap * 0.7548776662 + 7.0 * random));
#endif
        vec3 color = tap_color(own_opaque_motion, own_transparent_motion, shadow);
        float end_integral = cross_fade_integral(end);
        sum += vec4(color, 1.0) * ((end_integral - start_integral) * shutter_weight(slices));
        start_integral = end_integral;
        start = end;
        end += span;
        tap++;
    } while (start < gather.slices_forward && tap < TAP_LIMIT);
    return sum;
}

void main() {
    pixel_to_uv = 1.0 / gather.viewport_size;
    vec4 own_color = texel_at(opaque_color, gl_FragCoord.xy);
    vec3 shadow = unblurred_shadow_factor(own_color.a, gather.sun_to_sky_ratio);
#ifdef IS_STILL
    out_color = vec4(own_color.rgb * shadow, 1.0) * gather.weight;
#else
    vec4 sum = sum_taps(shadow);
    out_color = sum * (gather.weight / sum.a);
#endif
}
