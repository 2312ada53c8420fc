// Explains the director's choices in words, for the `description` of the film and of each clip.
#pragma once

#include "director/candidates.h"

// `previous` is the previous clip's camera, or NULL. `chosen` was one of `candidate_count`.
char *describe_directed_clip(const DirectedClipContext *context, const CameraCandidate *previous,
                             const CameraCandidate *chosen, size_t candidate_count);
char *describe_directed_film(const SubjectMotion *motion, const Highlights *highlights,
                             const Schedule *schedule);
