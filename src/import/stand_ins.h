// Simple models, at their real size, for things that a recording only names.
#pragma once

#include "model/model.h"
#include "take/declarations.h"

// Fills an empty model, which faces +Z. `paint` is a linear colour.
void stand_in_build(Model *model, StandIn stand_in, Vec3 paint);
