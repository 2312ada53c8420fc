// The weighted sum of a band's sub-frames. A sum's alpha holds its total weight.
#pragma once

#include "render/framebuffer.h"
#include "render/pass.h"

// All zeroes is ready for accumulator_begin_band.
typedef struct {
    Framebuffer sum;
    Framebuffer round_sum;     // a later round is summed apart, to be compared with `sum`
    Framebuffer tile_measures; // a TileMeasures for each tile
    bool is_in_round;
} Accumulator;

// Clears the sum. Sub-frames go straight to it until a round begins.
void accumulator_begin_band(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame);
void accumulator_begin_round(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame);
// The sum that sub-frames are to be added to.
const Framebuffer *accumulator_target(const Accumulator *accumulator);
// Adds a sub-frame's colour to that sum, without blurring it.
void accumulator_add(const Accumulator *accumulator, const PassContext *pass, GLuint color);
// Adds the round to the sum, with each tile's weight. Waits for the GPU, and fills in `measures`
// for each of the region's tiles.
void accumulator_end_round(Accumulator *accumulator, Gpu *gpu, const RenderFrame *frame,
                           const TileRegion *region, TileMeasures *measures);
void accumulator_free(Accumulator *accumulator);
