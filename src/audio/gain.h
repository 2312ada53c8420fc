// Gains, which are factors of amplitude.
#pragma once

#include "base/vector.h"

static inline double gain_from_decibels(double decibels) {
    return pow(10, decibels / 20);
}

// Rises in a straight line from 0, where `position` is 0, to 1, where it is `fade_length`. A fade
// of no length is 1 everywhere.
static inline double fade_gain(double position, double fade_length) {
    return fade_length > 0 ? clamp(position / fade_length, 0, 1) : 1;
}
