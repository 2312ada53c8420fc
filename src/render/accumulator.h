// The weighted sum of a band's sub-frames. A sum's alpha holds its total weight.
#pragma once

#include "render/framebuffer.h"
#include "render/pass.h"

// All zeroes is ready for accumulator_begin_band.
typedef struct {
    Framebuffer sum;
    Framebuffer round_sum;        // a later round is summed apart, to be compared with `sum`
    Framebuffer tile_differences; // between those two
    bool is_in_round;
} Accumulator;

// Clears the sum. Sub-frames go straight to it until a round begins.
void accumulator_begin_band(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame);
void accumulator_begin_round(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame);
// The sum that sub-frames are to be added to.
const Framebuffer *accumulator_target(const Accumulator *accumulator);
// Adds a sub-frame's colour to that sum, without blurring it.
void accumulator_add(const Accumulator *accumulator, const PassContext *pass, GLuint color);
// Adds the round to the sum, with each tile's weight. Waits for the GPU, and gives for each of the
// region's tiles how far the round was from the earlier sum, in steps of 255.
void accumulator_end_round(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame,
                           const TileRegion *region, float *differences);
void accumulator_free(Accumulator *accumulator);
