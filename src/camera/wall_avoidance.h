// Keeps a camera out of walls, and its subject in sight. The camera rises over what it can, and
// comes nearer for the rest. The future is known, so each move starts before it is needed, and the
// view never jumps.
#pragma once

#include "camera/obstruction.h"

typedef struct WallAvoidance WallAvoidance;

// The context must have a focus, and its pool owns the result.
WallAvoidance *wall_avoidance_create(CameraContext *context, WallAvoidanceParams params);
// Moves a view by `weight` times what is needed at a time on the clock of the params'
// desired_view_at. The focus keeps its position on the screen.
View wall_avoidance_apply(WallAvoidance *avoidance, double time, View view, Vec3 focus,
                          double weight);
