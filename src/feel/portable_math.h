// Elementary functions that give the same bits on every platform, which libm's do not.
//
// Each is a fixed sequence of IEEE 754 operations, good to a few units in the last place, as are
// the public ones in retake/feel.h. Changing one changes every recorded shake and rig.
#pragma once

#include <float.h>
#include <retake/feel.h>

#include "base/vector.h"

#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16 || defined(__FAST_MATH__)
#error "The feel kit needs plain doubles: no fast maths, and on 32-bit x86 -msse2 -mfpmath=sse"
#endif

double rt_exp2(double x);
double rt_log2(double x);                      // x > 0
double rt_power(double base, double exponent); // base >= 0, exponent > 0

// Where a camera looks, in degrees. Yaw 0 is along +Z, more yaw turns left, and more pitch looks
// up.
typedef struct {
    double yaw, pitch;
} YawPitch;

YawPitch rt_yaw_pitch_along(Vec3 direction);
// The rotation of a camera that looks that way, with a level horizon.
Quat rt_yaw_pitch_rotation(YawPitch angles);
