// The orbits of a clip's bullet times. A camera stays where they have brought it.
#pragma once

#include "camera/context.h"

// For a camera that goes with its subject: turns it about where that is now.
View bullet_turn(const CameraContext *crew, CameraTime cue, Vec3 subject, View view);
// For one that stands in the world: turns it about where the crew's focus was at each stop.
View bullet_carry(const CameraContext *crew, CameraTime cue, View view);
double bullet_angle(const CameraContext *crew, CameraTime cue); // radians, of all the orbits so far
