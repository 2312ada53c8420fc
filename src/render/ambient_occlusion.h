// Screen-space ambient occlusion. It is computed once for each band, at shutter time 0, and every
// sub-frame looks it up where its surfaces were at that time.
#pragma once

#include "render/framebuffer.h"
#include "render/pass.h"

// All zeroes is ready for ambient_occlusion_draw.
typedef struct {
    Framebuffer noisy;
    Framebuffer result;
    int pixels_per_texel;
} AmbientOcclusion;

// Reads the G-buffer, and writes `result`.
void ambient_occlusion_draw(AmbientOcclusion *occlusion, const PassContext *pass,
                            const Framebuffer *gbuffer);
void ambient_occlusion_free(AmbientOcclusion *occlusion);
