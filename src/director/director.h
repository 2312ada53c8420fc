// Turns a replay into a film, with no one at the controls.
#pragma once

#include "shot/replay_cache.h"

// Gives a shot of the reels' usual replay, with the settings of `wishes` but for its clips, times
// and camera. It and each clip have a `description` that says why. It names no replay, and its
// paths start from the working folder. NULL on failure.
json_t *director_create_shot(const Shot *wishes, ReplayCache *reels, Report *report);
// Notes those descriptions, a line each.
void director_explain(const json_t *directed, Report *report);
