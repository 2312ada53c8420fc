// A map from one clock to another: stretches of steady speed, with their corners rounded.
//
// A corner is rounded evenly on both sides, so the map is unchanged beyond it. Easing thus never
// changes a length, and never runs backwards.
#pragma once

#include "base/memory.h"

typedef struct {
    double in, out; // where the stretch starts
    double speed;
    double reach; // how far each way its first corner is rounded, on the `in` clock
} Stretch;

// All zeroes is empty.
typedef struct {
    ARRAY(Stretch) stretches;
    double in, out; // where the last one ends
} Warp;

// Adds a stretch that lasts `seconds` and ends at `out`. The change to its speed takes `ease`.
void warp_add(Warp *warp, double seconds, double out, double speed, double ease);
// Shortens the eases that have too little room. Call it after the last stretch.
void warp_finish(Warp *warp);
// Beyond its ends it goes on at their speeds. An empty one changes nothing.
double warp_at(const Warp *warp, double in);
