// The power spectrum of the shake: of its angles or, if it has none, of its offsets.
#pragma once

#include "measure/trace.h"

enum { MAX_SPECTRUM_BINS = 129 };

typedef struct {
    size_t bin_count;                       // 0 if there is no shake
    double bin_width_hz;                    // bin n is at n times this frequency
    double power_shares[MAX_SPECTRUM_BINS]; // each bin's fraction of the total power
    double peak_hz, mean_hz;                // NAN if there is no shake
} Spectrum;

Spectrum spectrum_of_shake(const Trace *trace);
