// What a follow camera frames besides its subject: a group, secondary foci, and points of interest.
// They shift it and make it back off, ahead of need and with no jump.
#pragma once

#include "camera/follower.h"

typedef struct GroupFraming GroupFraming;

// `arm` is from the subject to the camera, in the trail's axes. Sets `foci` to NULL if there is
// nothing else to frame.
bool foci_create(GroupFraming **foci, CameraContext *crew, Follower *trail, Vec3 arm);

Vec3 foci_shift(GroupFraming *foci, double time);
double foci_stretch(GroupFraming *foci, double time); // multiplies the arm
// Widens a view that a wall has pushed too near to hold the group.
View foci_hold_group(GroupFraming *foci, SampleTime moment, View view);
