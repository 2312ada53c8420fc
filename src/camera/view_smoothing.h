// Smooths a controller's whole view, without lag.
#pragma once

#include "camera/controller.h"

// Replaces a controller with its average over `camera.smoothing` seconds each way, unless that is
// 0. The controller's view must depend on world time only.
void view_smoothing_wrap(CameraController *controller, CameraContext *context);
