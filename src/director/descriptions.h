// Why the director did what it did, in words. Each returns memory for free().
#pragma once

#include "director/candidates.h"

// `before` is the clip before, or NULL; `tried` counts the cameras that it was chosen from.
char *reason_for_clip(const DirectedClipContext *brief, const CameraCandidate *before,
                      const CameraCandidate *angle, size_t tried);
char *reason_for_film(const SubjectMotion *course, const Highlights *highlights,
                      const PlannedClips *slots, double length);
