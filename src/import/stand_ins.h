// Simple models, at their real size, for things that a recording only names.
#pragma once

#include "model/model.h"

#define STAND_IN_NAMES                                                                             \
    "car|drone|person|head|hand|jet|plane|transport|helicopter|missile|bomb|ship|carrier|tank|"    \
    "parachute|building"

// Fills an empty model, which faces +Z. `place` is in STAND_IN_NAMES, and `paint` is linear.
void stand_in_build(Model *model, int place, Vec3 paint);
