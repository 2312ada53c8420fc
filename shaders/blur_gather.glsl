// What blur_gather.vert and blur_gather.frag share. The gather is drawn once for each kind of tile,
// so that every tile gets the cheapest variant that is right for it.
//
// Option IS_STILL: for tiles in which nothing is blurred, and nothing is transparent.
// Option HAS_TRANSPARENCY: for tiles that the transparent layer can reach.
// Option HAS_MIXED_MOTION: for tiles whose surfaces move differently, and so can hide each other.
#include "common.glsl"

layout(std140) uniform BlurGatherUniforms {
    vec3 blur_scale; // from a blur vector to pixels, for one slice and this sub-frame's lens patch
    float weight;    // of the sub-frame
    vec3 sun_to_sky_ratio;
    bool has_transparent_layer;
    vec2 viewport_size;
    vec2 jitter; // where in its pixel each sample was taken
    // The next six are as BlurFilter has them, in src/render/frame.h.
    float slices_back;
    float slices_forward;
    float slice_centre;
    float slice_length;
    float triangle_slope;
    float gaussian_falloff;
    float max_taps;
} gather;
