// Which tiles get more sub-frames. Each round has twice as many as the one before, and is a picture
// by itself. Where it differs little from the sum so far, a tile is done.
#pragma once

#include "render/renderer.h"

typedef struct {
    TileSight sight; // grown to take in all that can pass through it
    float streak;    // pixels, the longest
    float passing;   // that of the bodies that may pass through it
    float slices;    // that would follow its motion closely
    float fewest;    // sub-frames that its last round must have
    float error;     // as far as it is known, in steps of 255
} TileState;

typedef struct {
    Tiling tiling;
    const bool *wanted; // by tile; the rest are not shown
    double tolerance;
    TileState *states;
    TileOrder *orders;
    bool changes; // anything, during the shutter
} Rounds;

typedef struct {
    int count, slices;   // a count of 0 is the end
    double patch, reach; // as in Smear
} Round;

Rounds rounds_create(const Sweep *sweep, Tiling tiling, const bool *wanted, const TileSight *sights,
                     double tolerance);
void rounds_free(Rounds *rounds);
// Sets the orders for a round of `count` sub-frames.
Round rounds_plan(Rounds *rounds, int count);
void rounds_learn(Rounds *rounds, const float *differences);
