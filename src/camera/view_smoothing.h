// Lag-free smoothing of a whole view.
#pragma once

#include "camera/context.h"

// Replaces an operator, which must run on the world's clock, with its average over
// `camera.smoothing`.
void steady_wrap(CameraContext *crew, CameraController *hands);
