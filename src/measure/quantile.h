// Medians and their kin, which a few wild values cannot move.
#pragma once

#include "base/memory.h"

typedef struct {
    double value, weight;
} Weighted;

typedef ARRAY(Weighted) Tally;

// The least value that has `share` of the weight at or below it; NAN if there is none. It reorders
// the tally.
double quantile(Tally *tally, double share);
