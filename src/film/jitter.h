// Where in the pixel each sub-frame takes its sample. Places run from 0 to 1 across the pixel.
#pragma once

#include "shot/settings.h"

typedef struct {
    double x, y;
} Jitter;

// For sub-frames that each have an instant of their own. Every aligned run of 2^k is even over the
// pixel, and the order is scrambled so that no speed of motion can keep in step with it.
Jitter jitter_in_sequence(int index);

// For passes that repeat the same odd number of instants. After 2^k passes the samples are even in
// x and in y both for each instant, which serves what moves, and for all together, which serves
// what stands still.
Jitter jitter_in_pass(int pass, int slice, int slices);

// Pixels from the centre, spread as the filter weighs them.
double jitter_offset(PixelFilter filter, double place);
