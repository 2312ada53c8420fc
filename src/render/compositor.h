// Puts the bands of a picture together, and draws the borders of a split screen.
#pragma once

#include "render/band.h"
#include "render/frame.h"
#include "render/framebuffer.h"

// All zeroes is ready for the first band.
typedef struct {
    Framebuffer picture; // linear light, whose alpha is a total weight
} Compositor;

// `band_sum` is the sum of the band's sub-frames.
void compositor_add_band(Compositor *compositor, Gpu *gpu, const RenderFrame *frame,
                         const Band *band, const Framebuffer *band_sum);
void compositor_free(Compositor *compositor);
