// What a replay says about the entity that a clip films.
#pragma once

#include "shot/front.h"
#include "shot/timeline.h"

// The body of the entity `name`, which may be NULL, or else of the recording's subject; or -1.
int subject_named(const Scene *scene, const char *name);
// scene_busiest, worked out once for all clips of a replay.
int subject_busiest(const Clip *clip);
// From when a body first exists to when it last does, within the replay. The start is not before
// the end if it never does.
TimeRange subject_life(const Clip *clip, int body);
// front_find, worked out once for all clips of a replay.
Front subject_front(const Clip *clip, int body);
// The diagonal of the replay's largest entity, or else of its level; 0 if it has neither.
double subject_largest_size(const Clip *clip);
