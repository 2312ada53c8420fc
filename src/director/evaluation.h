// Tries a camera over its whole clip, with the code that will film it.
#pragma once

#include "director/candidates.h"

typedef struct {
    ReplayCache *reels;
    json_t *output;          // the film's settings
    CollisionWorld *foliage; // and whatever else is cut out
} EvaluationResources;

// Fills in its verdict: from a few instants or, to be thorough, from more than the film has frames.
void audition(const EvaluationResources *studio, const DirectedClipContext *brief,
              CameraCandidate *angle, bool is_thorough);
