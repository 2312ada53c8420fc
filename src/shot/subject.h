// What a replay says about a clip's subject, which is the entity that it films. A body is an index
// into the scene's bodies (scene/scene.h).
#pragma once

#include "shot/forward_axis.h"
#include "shot/timeline.h"

// The body of the entity `name`, or else of the recording's subject, or else -1. `name` may be
// NULL.
int subject_find_body(const Scene *scene, const char *name);
// scene_find_most_travelled_body, worked out once for all clips of a replay.
int subject_most_travelled_body(const Clip *clip);
// From when a body first exists to when it last does, within the replay. If it never exists, the
// start is not before the end.
TimeRange subject_lifetime(const Clip *clip, int body);
// forward_axis_detect, worked out once for all clips of a replay.
ForwardAxis subject_forward_axis(const Clip *clip, int body);
// The diagonal of the replay's largest entity, or else of its level; 0 if it has neither.
double subject_largest_size(const Clip *clip);
