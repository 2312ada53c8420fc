// What every pass is given while a sub-frame is drawn. A pass takes its other inputs, and its
// target, as arguments.
#pragma once

#include "render/gpu.h"
#include "render/tile_region.h"

typedef struct {
    Gpu *gpu;
    const RenderFrame *frame;
    const SubFrame *sub_frame;
    const TileRegion *region; // of the sub-frame's round
} PassContext;
