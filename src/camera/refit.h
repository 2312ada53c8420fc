// Fits a camera that was framed for REFERENCE_ASPECT to a narrower picture.
#pragma once

#include "camera/composition.h"

// A wider vertical field of view, which wins back part of the lost width without a fish-eye look.
double refit_fov(double fov_degrees, double aspect);
// Also pans, so that a subject which was in the picture keeps its horizontal position in it.
View refit_view(View view, double aspect, Vec3 subject_position, double subject_size);
