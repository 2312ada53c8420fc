// The glow round highlights, from a pyramid of ever smaller and blurrier copies of them.
#pragma once

#include "render/frame.h"
#include "render/framebuffer.h"

enum { BLOOM_LEVEL_COUNT = 6 };

// All zeroes is ready for bloom_draw.
typedef struct {
    Framebuffer levels[BLOOM_LEVEL_COUNT]; // the largest first
    vec2s pixel_to_uv;                     // from the picture to the first level
} Bloom;

// Reads the whole picture's weighted sum, and leaves the sum of all the levels in the first.
void bloom_draw(Bloom *bloom, Gpu *gpu, const RenderFrame *frame, const Framebuffer *light);
void bloom_free(Bloom *bloom);
