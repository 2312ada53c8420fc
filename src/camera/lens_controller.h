// Gives a camera's optics over time: its projection, its aperture and its focus distance.
#pragma once

#include "camera/context.h"
#include "camera/lens.h"
#include "camera/path_spline.h"

typedef struct LensController LensController;

// Call it after the camera's controller has set the context's focus. The context's pool owns the
// result, which is NULL on failure.
// `path` is that of a path camera, whose keys may have a focus and an exposure; or NULL.
LensController *lens_controller_create(CameraContext *context, const PathSpline *path);
double lens_controller_exposure_stops(const LensController *lens, double clip_seconds);
// `focus` is the point that the camera frames, which need not be the one that is sharp.
Optics lens_controller_evaluate(const LensController *lens, CameraTime time, View view, Vec3 focus);
