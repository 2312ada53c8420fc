// What a lock-on camera is locked on to over time: as the shot says, or else as the game recorded.
#pragma once

#include "camera/context.h"

typedef struct LockTargets LockTargets;

typedef struct {
    const TrackedPoint *point; // NULL for no target
    double weight;             // how far the camera has changed over to it from earlier targets
} WeightedTarget;

typedef void TargetVisitor(void *user, WeightedTarget target);

// The context must have its subject. A change of target that takes no time is added to the
// context's segment as a cut. The context's pool owns the result, which is NULL on failure.
LockTargets *lock_targets_create(CameraContext *context);
// Visits each target that counts at a time, oldest first. The first has a weight of 1.
void lock_targets_visit(LockTargets *targets, double world_time, TargetVisitor *visit, void *user);
