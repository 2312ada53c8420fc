// Drops the draws that stay hidden throughout the shutter interval, judging by the depths of the
// first sub-frame.
#pragma once

#include "render/draw_list.h"
#include "render/framebuffer.h"

// All zeroes is ready for use.
typedef struct {
    Framebuffer max_depths; // a texel for each cell of a tile
} OcclusionCuller;

// `gbuffer` holds the first sub-frame, and `stats` are its tiles'. It may wait for the GPU.
void occlusion_culler_run(OcclusionCuller *culler, Gpu *gpu, const RenderFrame *frame,
                          const Framebuffer *gbuffer, const TileStats *stats, DrawLists *draws);
void occlusion_culler_free(OcclusionCuller *culler);
