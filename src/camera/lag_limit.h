// Limits a following camera's default lag at high speed.
//
// Lag gives a sense of speed, but grows with it: a half-life of 0.03 s is 350 m at 8 km/s. So once
// the lag would add most of the camera's distance again, it fades out, and the camera follows
// rigidly.
#pragma once

#include <math.h>

// By how much the steady lag at a speed would be too long, in multiples of the camera's `distance`;
// 0 if it would not.
static inline double lag_excess(double speed, double half_life, double distance) {
    const double max_lag_per_distance = 0.8;
    return fmax(speed * half_life / log(2) / distance - max_lag_per_distance, 0);
}

// The fraction of the lag to keep. What is kept is never more than the camera's distance.
static inline double lag_kept_fraction(double excess) {
    return 1 / (1 + 2 * excess * excess);
}
