// Keeps a camera out of walls and its subject unhidden. It rises over what it can, and comes nearer
// for the rest. The future is known, so it starts each move before it is needed, and never pops.
#pragma once

#include "camera/obstruction.h"

typedef struct WallAvoidance WallAvoidance;

// The crew must have a focus.
WallAvoidance *clearance_create(CameraContext *crew, WallAvoidanceParams plan);
// Moves a view by a share of what is needed then. The focus keeps its place on the screen.
View clearance_apply(WallAvoidance *clearance, double time, FocusedView sight, double share);
