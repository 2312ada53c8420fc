// Adaptive sampling: decides which tiles get more sub-frames.
//
// Each round has twice as many sub-frames as the one before, and is a complete estimate of its
// tiles. Where it differs little from the sum so far, a tile is finished.
#pragma once

#include "render/frame.h"

typedef struct {
    int sub_frame_count; // 0 if no tile needs any more
    int slice_count;     // the sub-frames are shared equally among this many slices of the shutter
    double lens_patch_radius;
    double max_blur_pixels; // as in BlurFilter. With 0, the sub-frames are not blurred
} SampleRound;

typedef struct RoundPlanner RoundPlanner;

// `is_shown` and `stats` have one for each tile. Only `is_shown` and the frame must outlive the
// planner. `tolerance` is the error to aim for, in steps of 255.
RoundPlanner *round_planner_create(const RenderFrame *frame, const bool *is_shown,
                                   const TileStats *stats, double tolerance);
void round_planner_destroy(RoundPlanner *planner);
// Plans the next round, and fills in `plans` for each tile.
SampleRound round_planner_next(RoundPlanner *planner, TilePlan *plans);
// Takes in how far that round was from the earlier sum, in each tile.
void round_planner_update_errors(RoundPlanner *planner, const TilePlan *plans,
                                 const float *differences);
