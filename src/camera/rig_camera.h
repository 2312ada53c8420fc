// A player's camera, in first or third person: the feel kit's rig (retake/rig.h), run again on
// recorded inputs. A tick is one step of the rig.
#pragma once

#include "camera/controller.h"

// A controller that runs the rig with the shot's `camera.rig`. With `uses_recorded_ticks` it
// repeats the game's ticks, which must have been recorded. Otherwise it follows the context's
// subject.
CameraController rig_camera_controller(CameraContext *context, bool uses_recorded_ticks);
// See camera_rig_at.
bool rig_camera_settings_at(const CameraContext *context, double world_time, RetakeRig *rig);
