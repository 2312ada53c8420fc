// Speed, acceleration and jerk, as differences from tick to tick. None is taken across a cut.
#pragma once

#include "measure/trace.h"

// Fills in the channels of motion, and each tick's turns.
void motion_measure(Trace *trace);
Vec3 level_right(View view); // the axis that it pitches about
