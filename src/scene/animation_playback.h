// Which of a model's animations a recording plays at any time, and how far into them it is.
#pragma once

#include "base/names.h"
#include "model/model.h"
#include "take/sample.h"

// The nodes, skins and animations of a model, which all of its instances share.
typedef struct {
    char *name;                 // of its asset; NULL for a built-in shape
    Model model;                // its primitives and images have been moved to the scene's assets
    NameMap missing_animations; // names that the recording asked for, and that were warned of
    Report *report;             // receives those warnings
} AnimatedModel;

void animated_model_destroy(AnimatedModel *animated_model);

typedef struct {
    const Animation *animation; // NULL for the rest pose
    double time;                // seconds into the animation
} PlayingAnimation;

// A cross-fade from the previous animation to the current one.
typedef struct {
    PlayingAnimation current, previous;
    double previous_weight; // from 0 to 1
} AnimationBlend;

// `track` is of KIND_ANIMATION, or -1 for the rest pose. Warns, once, of an animation that the
// model lacks.
AnimationBlend animation_playback_at(Take *take, int track, AnimatedModel *animated_model,
                                     SampleTime time);
