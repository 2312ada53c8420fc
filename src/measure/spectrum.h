// The shake's spectrum: of its angles or, if it has none, of its offsets.
#pragma once

#include "measure/trace.h"

enum { MAX_SPECTRUM_BINS = 129 };

typedef struct {
    size_t bin_count;                       // 0 if there is no shake
    double bin_width_hz;                    // Hz; bin n is at n times this
    double power_shares[MAX_SPECTRUM_BINS]; // of the power
    double peak_hz, mean_hz;                // Hz; NAN if there is no shake
} Spectrum;

Spectrum spectrum_of_shake(const Trace *trace);
