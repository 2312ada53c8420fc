// Smooth interpolation between unevenly spaced samples.
#pragma once

#include <stdbool.h>

#include "base/vector.h"

// The times of up to four samples. The curve is evaluated between the middle two. The outer two,
// where they exist, set its slopes.
typedef struct {
    double times[4];
    bool has_before, has_after; // whether the first and the last sample exist
} CurveKnots;

// A cubic with a continuous slope, which never leaves the range of the two samples that it joins.
// It is exact for constant speed, and for constant acceleration away from turning points.
double rt_curve_interpolate_number(const CurveKnots *knots, const double values[4], double time);
// The same for unit quaternions. Each interval takes the shortest arc, plus as many whole turns as
// `spins` (degrees a second, in the parent's axes) imply.
Quat rt_curve_interpolate_rotation(const CurveKnots *knots, const Quat rotations[4],
                                   const Vec3 spins[4], double time);
