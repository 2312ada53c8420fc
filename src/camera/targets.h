// What a lock-on is locked on to, over time: as the shot has it, or else as the game did.
#pragma once

#include "camera/crew.h"

typedef struct Targets Targets;

// A target, and how far the camera has changed over to it from those before.
typedef struct {
    const Mark *mark; // NULL for none
    double weight;
} Lock;

// Tells the crew's spell of the changes that are cuts. NULL on failure.
Targets *targets_create(Crew *crew);
// Calls `visit` for each target that counts at a time, the oldest first, whose weight is 1.
void targets_visit(Targets *targets, double time, void (*visit)(void *user, Lock lock), void *user);
