// Adaptive sampling: decides which tiles get more sub-frames.
//
// The shutter interval is first cut into three slices. The band's first sub-frame draws the middle
// one, and the first round the other two. Each later round has twice as many sub-frames as the one
// before, and is a complete estimate of its tiles.
#pragma once

#include "render/frame.h"

enum { FIRST_SLICE_COUNT = 3 };

typedef struct {
    int sub_frame_count;     // 0 if no tile needs any more
    int slice_count;         // of the shutter. Those that are drawn share the sub-frames equally
    bool skips_centre_slice; // which the band's first sub-frame has drawn
    double lens_patch_radius;
    double max_blur_pixels; // as in BlurFilter. With 0, the sub-frames are not blurred
} SampleRound;

typedef struct RoundPlanner RoundPlanner;

// `is_shown` and `stats` have one for each tile. Only `is_shown` and the frame must outlive the
// planner. `tolerance` is the error to aim for, in 8-bit levels.
RoundPlanner *round_planner_create(const RenderFrame *frame, const bool *is_shown,
                                   const TileStats *stats, double tolerance);
void round_planner_destroy(RoundPlanner *planner);
// Plans the next round, and fills in `plans` for each tile.
SampleRound round_planner_next(RoundPlanner *planner, TilePlan *plans);
// Takes in what was measured in each tile after that round.
void round_planner_update_errors(RoundPlanner *planner, const TilePlan *plans,
                                 const TileMeasures *measures);
