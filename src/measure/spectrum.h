// The shake's spectrum: of its angles or, if it has none, of its offsets.
#pragma once

#include "measure/trace.h"

enum { MOST_BINS = 129 };

typedef struct {
    size_t count;             // 0 if there is no shake
    double step;              // Hz; bin n is at n times this
    double shares[MOST_BINS]; // of the power
    double peak, mean;        // Hz; NAN if there is no shake
} Spectrum;

Spectrum spectrum_of_shake(const Trace *trace);
