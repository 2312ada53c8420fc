// The haze round lamps in fog. It is smooth, so it is summed at a low resolution, over only those
// sub-frames that cover the whole band, and is added to the band at the end.
#pragma once

#include "render/lighting.h"
#include "render/scene_targets.h"

// All zeroes is ready for lamp_haze_begin_band.
typedef struct {
    Framebuffer sum; // its alpha is the total weight
    bool is_drawn;   // in this band
    LampHazeUniforms uniforms;
} LampHaze;

void lamp_haze_begin_band(LampHaze *haze, Gpu *gpu, const RenderFrame *frame,
                          const FrameLighting *lighting);
// FogUniforms must be those of the opaque surfaces.
void lamp_haze_add_sub_frame(LampHaze *haze, const PassContext *pass, const FrameLighting *lighting,
                             const Framebuffer *gbuffer);
void lamp_haze_add_to_band(const LampHaze *haze, Gpu *gpu, const Framebuffer *band_sum);
void lamp_haze_free(LampHaze *haze);
