// Moves a camera along the orbits of a clip's bullet times. It stays where an orbit leaves it.
#pragma once

#include "camera/context.h"

// The sum of the orbits so far, in radians.
double bullet_time_orbit_angle(const CameraContext *context, CameraTime time);
// For a camera that moves with its subject: turns the view about the subject's present position.
View bullet_time_orbit_subject(const CameraContext *context, CameraTime time, Vec3 subject_position,
                               View view);
// For a camera that is placed in the world: turns the view about where the context's focus was at
// each bullet time.
View bullet_time_orbit_in_world(const CameraContext *context, CameraTime time, View view);
