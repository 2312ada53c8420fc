// The kernel of every resampling filter here.
#pragma once

#include "base/vector.h"

// Of the first kind, modified, and of order zero.
static inline double bessel_function(double x) {
    double sum = 1, term = 1;
    for (int i = 1; i < 24; i++) {
        term *= x * x / (4 * i * i);
        sum += term;
    }
    return sum;
}

// A low-pass filter under a Kaiser window, whose stopband is about 70 dB down. `offset` and
// `radius` are in samples, and `cutoff` in cycles a sample.
static inline double windowed_sinc(double offset, double cutoff, double radius) {
    const double shape = 7;
    if (fabs(offset) >= radius)
        return 0;
    const double angle = 2 * PI * cutoff * offset;
    const double window = bessel_function(shape * sqrt(1 - offset * offset / (radius * radius)));
    return 2 * cutoff * (angle == 0 ? 1 : sin(angle) / angle) * window / bessel_function(shape);
}
