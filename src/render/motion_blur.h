// The reconstruction filter for motion blur and defocus: tile max, neighbour max, and gather. It
// spreads a sub-frame over its slice of the shutter interval and its patch of the lens.
#pragma once

#include "render/framebuffer.h"
#include "render/pass.h"

// Summaries of one layer's motion, with a texel for each tile, as in blur_tile_summary.glsl.
// All zeroes is ready for blur_tiles_ensure.
typedef struct {
    Framebuffer tile_max;
    Framebuffer neighbour_max;
} BlurTiles;

// One layer of a sub-frame, as the filter's input.
typedef struct {
    const Framebuffer *pixels; // with the attachments LAYER_COLOR and LAYER_MOTION
    const BlurTiles *tiles;
    IntRect tile_bounds; // of all that has been drawn in it
} BlurLayer;

void blur_tiles_ensure(BlurTiles *tiles, Gpu *gpu, TileGrid grid);
// Makes every tile count as empty.
void blur_tiles_clear(const BlurTiles *tiles);
void blur_tiles_free(BlurTiles *tiles);

// Writes the layer's `tile_max`.
void motion_blur_summarise(const PassContext *pass, const BlurLayer *layer);
// Waits for the GPU, and fills in the stats of each tile from the layers' `tile_max`. `transparent`
// may be NULL.
void motion_blur_read_stats(const BlurTiles *opaque, const BlurTiles *transparent, TileGrid grid,
                            TileStats *stats);
// Adds the blurred sub-frame to `sum`. The layers must have been summarised. `transparent` may be
// NULL. `sun_to_sky_ratio` is as in unblurred_shadow.glsl.
void motion_blur_add(const PassContext *pass, const BlurLayer *opaque, const BlurLayer *transparent,
                     vec3s sun_to_sky_ratio, const Framebuffer *sum);
