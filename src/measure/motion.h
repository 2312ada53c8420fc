// The camera's speed, acceleration and jerk, as finite differences between ticks. No difference is
// taken across a cut.
#pragma once

#include "measure/trace.h"

// Fills in the channels of motion, and each tick's turn_degrees.
void motion_measure(Trace *trace);
// The horizontal unit vector to the view's right, about which it pitches.
Vec3 view_pitch_axis(View view);
