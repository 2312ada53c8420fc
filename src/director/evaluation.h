// Scores a candidate camera by running it over its whole clip, with the code that will film it.
#pragma once

#include "director/candidates.h"

// What the evaluations of all of a film's candidates share.
typedef struct {
    ReplayCache *replays;
    json_t *output_json;     // the film's section `output`
    CollisionWorld *foliage; // alpha-tested surfaces, such as leaves
} EvaluationResources;

typedef enum {
    EVALUATION_QUICK,   // at a few instants
    EVALUATION_THOROUGH // at more instants than the film has frames
} EvaluationDepth;

// Fills in the candidate's `evaluation`.
void candidate_evaluate(CameraCandidate *candidate, const DirectedClipContext *context,
                        const EvaluationResources *resources, EvaluationDepth depth);
