// What a replay says about the entity that a clip films.
#pragma once

#include "shot/timeline.h"

// The body of the entity `name`, which may be NULL, or else of the recording's subject; or -1.
int subject_named(const Scene *scene, const char *name);
// scene_busiest, worked out once for all clips of a replay.
int subject_busiest(const Clip *clip);
