// The feel kit's rig (retake/rig.h), which is a player's camera, simulated again over a replay. A
// tick is one step of the rig.
//
// Each tick follows from the one before, so a simulation starts where the replay does. Clips with
// the same rig share one simulation, which saves checkpoints and resumes from the nearest.
#pragma once

#include "camera/context.h"

typedef struct RigSimulation RigSimulation;

// The timeline's result cache owns the simulation. With `uses_recorded_ticks` it repeats the
// recorded rig's ticks. Otherwise it generates ticks that follow the context's subject.
RigSimulation *rig_simulation_for_camera(const CameraContext *context, bool uses_recorded_ticks);
View rig_simulation_view(RigSimulation *simulation, SampleTime world_time);
