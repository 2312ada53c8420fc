// A map from an input clock to an output clock: pieces of constant speed, with rounded corners.
//
// A corner is rounded evenly on both sides, so the map is unchanged beyond the rounding. Easing
// thus never changes a length, and never runs backwards.
#pragma once

#include "base/memory.h"

typedef struct {
    double input_start, output_start;
    double speed;       // output seconds per input second
    double ease_radius; // input seconds on each side of its start over which the corner is rounded
} TimeWarpPiece;

// All zeroes is empty. Release it with free(warp.pieces.items).
typedef struct {
    ARRAY(TimeWarpPiece) pieces;
    double input_end, output_end; // of the last piece
} TimeWarp;

// Adds a piece that lasts `input_seconds` and ends at `output_end`, unless `input_seconds` is not
// positive. The change to its speed takes `ease_seconds` on the input clock.
void time_warp_append(TimeWarp *warp, double input_seconds, double output_end, double speed,
                      double ease_seconds);
// Shortens the eases that have too little room. Call it after the last piece is added.
void time_warp_fit_eases(TimeWarp *warp);
// Beyond its ends the warp goes on at the speeds there. An empty warp is the identity.
double time_warp_evaluate(const TimeWarp *warp, double input);
