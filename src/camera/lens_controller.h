// A camera's lens: its projection, its opening, and what it is focused on.
#pragma once

#include "camera/context.h"
#include "camera/lens.h"

typedef struct LensController LensController;

// Call it once the operator is set up. It lives in the crew's pool. NULL on failure.
LensController *focuser_create(CameraContext *crew);
Optics focuser_optics(const LensController *focuser, CameraTime cue, View view, Vec3 focus);
Optics optics_mix(Optics a, Optics b, double weight);
