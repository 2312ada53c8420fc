// Fits a camera that was framed for 16:9 to a narrower picture.
#pragma once

#include "camera/composition.h"

// Wide enough to win back part of the lost width, and no fish-eye.
double refit_fov(double fov_degrees, double aspect);
// Also pans, so that a subject which was in the picture is as far across it as it was.
View refit_view(View view, double aspect, Vec3 subject, double subject_size);
