// A clip's points of interest: its own, and then the recording's.
#pragma once

#include "camera/context.h"

// Checks the clip's own, whether or not its camera heeds them.
bool points_check(CameraContext *crew);
// Calls `visit` for each, with nothing left out of `point` but its place.
void points_visit(CameraContext *crew,
                  void (*visit)(void *user, TrackedPoint *mark, InterestPoint point), void *user);
