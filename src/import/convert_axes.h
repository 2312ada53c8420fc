// Converts a recording that was built in an engine's axes and units to Retake's.
#pragma once

#include "import/take_builder.h"
#include "take/axes.h"

// Models, their joints and rigs stay as they are: they are in glTF's axes, whatever the engine.
void take_builder_convert_axes(TakeBuilder *builder, Axes axes);
