// A camera's lens: its projection, its opening, and what it is focused on.
#pragma once

#include "camera/context.h"

#define DEFAULT_NEAR_PLANE                                                                         \
    0.02 // metres, unless the subject is small. In perspective there is no far one

typedef struct {
    double ortho_blend;            // 0 is perspective, and 1 orthographic
    double ortho_depth;            // the distance at which both show the same
    double aperture_radius;        // the opening's radius in metres; 0 for a pinhole
    double inverse_focus_distance; // 1 / the distance that is sharp
    NdcPoint shift;                // where on the screen the lens's axis is
    double near_plane;             // metres; 0 for DEFAULT_NEAR_PLANE
} Optics;

typedef struct LensController LensController;

// Call it once the operator is set up. It lives in the crew's pool. NULL on failure.
LensController *focuser_create(CameraContext *crew);
Optics focuser_optics(const LensController *focuser, CameraTime cue, View view, Vec3 focus);
Optics optics_mix(Optics a, Optics b, double weight);
