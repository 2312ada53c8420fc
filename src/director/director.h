// Turns a replay into an edited film, automatically.
//
// It samples the subject's motion (subject_motion.h), finds highlights (highlights.h) and plans the
// clips' times (schedule.h). For each clip it generates cameras (candidates.h) and scores them
// (evaluation.h), and then it chooses the best sequence of them (sequence.h).
#pragma once

#include "shot/replay_cache.h"

// Directs the cache's default replay. The result has the settings of `input`, apart from its clips,
// times and camera. It and each of its clips have a `description` that gives the reasons. It names
// no replay, and its paths start from the working folder. Returns a new reference, or NULL.
json_t *director_create_shot(const Shot *input, ReplayCache *replays, Report *report);
// Reports those descriptions as notes, one for the film and one for each clip.
void director_explain(const json_t *directed_shot, Report *report);
