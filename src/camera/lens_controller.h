// Gives a camera's optics over time: its projection, its aperture and its focus distance.
#pragma once

#include "camera/context.h"
#include "camera/lens.h"

typedef struct LensController LensController;

// Call it after the camera's controller has set the context's focus. The context's pool owns the
// result, which is NULL on failure.
LensController *lens_controller_create(CameraContext *context);
// `focus` is the point that the camera frames, which need not be the one that is sharp.
Optics lens_controller_evaluate(const LensController *lens, CameraTime time, View view, Vec3 focus);
