// What is known of each tile of a band: how things move in it, how many sub-frames it must have,
// and how large its error is so far.
#pragma once

#include "render/frame.h"

enum { MAX_ROUND_SIZE = 128 };

typedef struct {
    TileStats stats;          // widened to include all that can pass through the tile
    float streak_pixels;      // the longest
    float body_streak_pixels; // the longest of a body that may pass through it
    float curve_slice_count;  // that would keep every body's path straight within each slice
    float min_round_size;     // that its last round must have
    float error;              // an estimate, from the first round on
    bool is_near_ghost;       // a ghost copy was found in it, or close by
} TileEstimate;

typedef struct {
    const RenderFrame *frame;
    TileGrid grid;
    const bool *is_shown; // by tile
    TileEstimate *tiles;
    double tolerance; // in 8-bit levels
} TileEstimates;

#define EACH_SHOWN_TILE(tile, estimates)                                                           \
    for (int tile = 0; tile < tile_count((estimates)->grid); tile++)                               \
        if ((estimates)->is_shown[tile])

// Round sizes and slice counts are powers of two, up to MAX_ROUND_SIZE.
static inline int power_of_two_at_least(double minimum) {
    int power = 1;
    while (power < minimum && power < MAX_ROUND_SIZE)
        power *= 2;
    return power;
}

// `stats` are those of the band's first sub-frame. Only `frame` and `is_shown` must outlive the
// estimates.
void tile_estimates_init(TileEstimates *estimates, const RenderFrame *frame, const bool *is_shown,
                         const TileStats *stats, double tolerance);
void tile_estimates_free(TileEstimates *estimates);
// The first round covers every tile that is shown.
void tile_estimates_add_first_round(TileEstimates *estimates, const TileMeasures *measures);
void tile_estimates_add_later_round(TileEstimates *estimates, const TilePlan *plans,
                                    const TileMeasures *measures);

// From 0 where nothing is blurred, to 1.
double tile_estimate_motion(const TileEstimate *tile);
