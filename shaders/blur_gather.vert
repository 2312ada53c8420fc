// Classifies each tile, and draws it only if it is of the kind that the options choose.
#include "blur_gather.glsl"
#include "tile_sprite.glsl"

// The outputs of blur_neighbour_max.frag, for each layer.
uniform sampler2D opaque_dominant;
uniform sampler2D opaque_secondary;
uniform sampler2D opaque_min;
uniform sampler2D opaque_max;
uniform sampler2D transparent_dominant;
uniform sampler2D transparent_secondary;
uniform sampler2D transparent_min;
uniform sampler2D transparent_max;

// The columns are the dominant and the secondary blur vector.
flat out mat2x3 opaque_candidates;
flat out mat2x3 transparent_candidates;

// Blur vectors that differ by fewer pixels than this count as the same.
const float SAME_BLUR_PIXELS = 0.5;
// For a short streak, the limit is this fraction of it instead.
const float SAME_BLUR_MAX_FRACTION = 0.2;
// This fraction of the streak is then added to the limit.
const float LOST_IN_STREAK_FRACTION = 0.3;
// A shorter blur than this reaches no other pixel.
const float MIN_BLUR_PIXELS = 0.5;
const vec2 OFF_SCREEN = vec2(9.0);

void main() {
    ivec2 tile = ivec2(sprite_centre / sprite_size);
    vec3 min_blur = texelFetch(opaque_min, tile, 0).xyz;
    vec3 max_blur = texelFetch(opaque_max, tile, 0).xyz;
    vec4 secondary = texelFetch(opaque_secondary, tile, 0);
    float max_jump = secondary.w;
    opaque_candidates = mat2x3(texelFetch(opaque_dominant, tile, 0).xyz, secondary.xyz);
    transparent_candidates = mat2x3(0.0);
    vec3 min_transparent_blur = texelFetch(transparent_min, tile, 0).xyz;
    vec3 max_transparent_blur = texelFetch(transparent_max, tile, 0).xyz;
    bool has_transparency =
        gather.has_transparent_layer && min_transparent_blur.x <= max_transparent_blur.x;
#ifdef HAS_TRANSPARENCY
    min_blur = min(min_blur, min_transparent_blur);
    max_blur = max(max_blur, max_transparent_blur);
    transparent_candidates = mat2x3(texelFetch(transparent_dominant, tile, 0).xyz,
                                    texelFetch(transparent_secondary, tile, 0).xyz);
#endif
    // Motion that changes only gradually hides nothing, and a difference that is small beside the
    // streak is lost in it.
    float variation = max_abs((max_blur - min_blur) * gather.blur_scale);
    if (!has_transparency)
        variation = min(variation, max_jump * max_abs(gather.blur_scale));
    float streak = max_abs(max(abs(min_blur), abs(max_blur)) * gather.blur_scale);
    bool is_still = streak < MIN_BLUR_PIXELS;
    float max_variation =
        min(SAME_BLUR_PIXELS, SAME_BLUR_MAX_FRACTION * streak) + LOST_IN_STREAK_FRACTION * streak;
    bool is_mixed = !is_still && variation > max_variation;
#if defined(IS_STILL)
    bool is_drawn = is_still && !has_transparency;
#elif defined(HAS_TRANSPARENCY) && defined(HAS_MIXED_MOTION)
    bool is_drawn = has_transparency && is_mixed;
#elif defined(HAS_TRANSPARENCY)
    bool is_drawn = has_transparency && !is_mixed;
#elif defined(HAS_MIXED_MOTION)
    bool is_drawn = !has_transparency && is_mixed;
#else
    bool is_drawn = !has_transparency && !is_still && !is_mixed;
#endif
    gl_Position = vec4(is_drawn ? sprite_ndc() : OFF_SCREEN, 0.0, 1.0);
    gl_PointSize = sprite_size;
}
