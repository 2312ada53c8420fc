// The feel kit's rig, run again over a replay.
//
// Each tick follows from the one before, so a run starts with the replay. Clips that would run it
// alike share one run, which saves its state at intervals and resumes from the nearest.
#pragma once

#include "camera/context.h"

typedef struct RigSimulation RigSimulation;

// The run for a crew's camera, which belongs to the timeline. With `has_ticks` it repeats the
// recorded rig's ticks. Without, it makes ticks up for the crew's subject.
RigSimulation *rig_run_get(const CameraContext *crew, bool has_ticks);
View rig_run_view(RigSimulation *run, SampleTime moment);

// A rig with what the clip changes in it.
RetakeRig rig_with_shot(const Clip *clip, RetakeRig recorded);
