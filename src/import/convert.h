// Brings a draft that was filled in an engine's axes and units into Retake's.
#pragma once

#include "import/draft.h"
#include "take/axes.h"

// Models, their joints and rigs stay as they are: they are in glTF's axes, whatever the engine.
void draft_convert(Draft *draft, Axes axes);
