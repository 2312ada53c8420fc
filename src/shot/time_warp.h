// A map from one clock to another: stretches of steady speed, with their corners rounded.
//
// A corner is rounded evenly on both sides, so the map is unchanged beyond it. Easing thus never
// changes a length, and never runs backwards.
#pragma once

#include "base/memory.h"

typedef struct {
    double input_start, output_start; // where the stretch starts
    double speed;
    double ease_radius; // how far each way its first corner is rounded, on the `in` clock
} TimeWarpPiece;

// All zeroes is empty.
typedef struct {
    ARRAY(TimeWarpPiece) pieces;
    double input_end, output_end; // where the last one ends
} TimeWarp;

// Adds a stretch that lasts `seconds` and ends at `out`. The change to its speed takes `ease`.
void time_warp_append(TimeWarp *warp, double seconds, double out, double speed, double ease);
// Shortens the eases that have too little room. Call it after the last stretch.
void time_warp_fit_eases(TimeWarp *warp);
// Beyond its ends it goes on at their speeds. An empty one changes nothing.
double time_warp_evaluate(const TimeWarp *warp, double in);
