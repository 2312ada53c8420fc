// A camera's lens: its projection, its opening, and what it is focused on.
#pragma once

#include "camera/crew.h"

#define NEAR_PLANE 0.02 // metres, unless the subject is small. In perspective there is no far one

typedef struct {
    double flatness;   // 0 is perspective, and 1 orthographic
    double flat_depth; // the distance at which both show the same
    double aperture;   // the opening's radius in metres; 0 for a pinhole
    double nearness;   // 1 / the distance that is sharp
    Spot shift;        // where on the screen the lens's axis is
    double near_plane; // metres; 0 for NEAR_PLANE
} Optics;

typedef struct Focuser Focuser;

// Call it once the operator is set up. It lives in the crew's pool. NULL on failure.
Focuser *focuser_create(Crew *crew);
Optics focuser_optics(const Focuser *focuser, Cue cue, View view, Vec3 focus);
Optics optics_mix(Optics a, Optics b, double weight);
