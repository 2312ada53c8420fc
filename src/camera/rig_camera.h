// What other cameras, and those who measure them, need of the player's rig.
#pragma once

#include "camera/context.h"

// The game's own camera, run again with the shot's `rig`. The rig's ticks must have been recorded.
void driven_rerun_game(CameraContext *crew, CameraController *hands);
// The rig's settings at a world time: the recording's, with the shot's over them. Fails if neither
// has a rig. One that is fitted to its subject is given at its usual size.
bool driven_rig(const CameraContext *crew, double time, RetakeRig *rig);
