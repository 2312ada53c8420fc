// A clip's points of interest: its own, and then the recording's.
#pragma once

#include "camera/crew.h"

// Checks the clip's own, whether or not its camera heeds them.
bool points_check(Crew *crew);
// Calls `visit` for each, with nothing left out of `point` but its place.
void points_visit(Crew *crew, void (*visit)(void *user, Mark *mark, InterestPoint point),
                  void *user);
