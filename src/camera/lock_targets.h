// What a lock-on is locked on to, over time: as the shot has it, or else as the game did.
#pragma once

#include "camera/context.h"

typedef struct LockTargets LockTargets;

// A target, and how far the camera has changed over to it from those before.
typedef struct {
    const TrackedPoint *mark; // NULL for none
    double weight;
} WeightedTarget;

// Tells the crew's spell of the changes that are cuts. NULL on failure.
LockTargets *targets_create(CameraContext *crew);
// Calls `visit` for each target that counts at a time, the oldest first, whose weight is 1.
void targets_visit(LockTargets *targets, double time,
                   void (*visit)(void *user, WeightedTarget lock), void *user);
