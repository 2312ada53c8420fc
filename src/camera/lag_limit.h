// A default lag gives a sense of speed, but grows with it: 0.03 s is 350 m at 8 km/s. So once it
// would be most of the camera's distance again, it fades out, and the camera goes rigid.
#pragma once

#include <math.h>

// By how many times `distance` the steady lag at a speed would be too long; 0 if it would not.
static inline double lag_excess(double speed, double half_life, double distance) {
    const double longest = 0.8;
    return fmax(speed * half_life / log(2) / distance - longest, 0);
}

// The share of the lag to keep. What is kept is never more than the distance.
static inline double lag_kept(double excess) {
    return 1 / (1 + 2 * excess * excess);
}
