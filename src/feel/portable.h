// Elementary functions that give the same bits on every platform, which libm's do not.
//
// Each is a fixed sequence of IEEE 754 operations, good to a few units in the last place.
// docs/shake.md specifies them: changing one changes every recorded shake.
#pragma once

#include "base/vector.h"

double rt_sin_degrees(double degrees);
double rt_cos_degrees(double degrees);
double rt_exp2(double x);
double rt_log2(double x);                      // x > 0
double rt_power(double base, double exponent); // base >= 0, exponent > 0
// Turns about Y by yaw, then about the new X by pitch, then about the new Z by roll. Degrees.
Quat rt_quat_from_angles(double yaw, double pitch, double roll);
