// Which of a model's clips a recording plays at any moment, and how far into them it is.
#pragma once

#include "base/names.h"
#include "model/model.h"
#include "take/sample.h"

// A model whose nodes can move. Every entity that has the model shares it.
typedef struct {
    char *name;
    Model model;                // its primitives and images have gone to the scene
    NameMap missing_animations; // clips that it lacks, and that `report` has heard of
    Report *report;
} AnimatedModel;

typedef struct {
    const Animation *animation; // NULL is the rest pose
    double time;                // within the clip
} PlayingAnimation;

typedef struct {
    PlayingAnimation current, previous;
    double previous_weight; // the share of `from`
} AnimationBlend;

// `track` is of KIND_ANIMATION, or -1.
AnimationBlend animation_playback_at(Take *take, int track, AnimatedModel *puppet,
                                     SampleTime moment);
