// Keeps a camera out of walls and its subject unhidden. It rises over what it can, and comes nearer
// for the rest. The future is known, so it starts each move before it is needed, and never pops.
#pragma once

#include "camera/remedy.h"

typedef struct Clearance Clearance;

// The crew must have a focus.
Clearance *clearance_create(Crew *crew, ClearancePlan plan);
// Moves a view by a share of what is needed then. The focus keeps its place on the screen.
View clearance_apply(Clearance *clearance, double time, Sight sight, double share);
