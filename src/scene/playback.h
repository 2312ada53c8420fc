// Which of a model's clips a recording plays at any moment, and how far into them it is.
#pragma once

#include "base/names.h"
#include "model/model.h"
#include "take/sample.h"

// A model whose nodes can move. Every entity that has the model shares it.
typedef struct {
    char *name;
    Model model;   // its primitives and images have gone to the scene
    Names unknown; // clips that it lacks, and that `report` has heard of
    Report *report;
} Puppet;

typedef struct {
    const Animation *clip; // NULL is the rest pose
    double time;           // within the clip
} Play;

typedef struct {
    Play now, from;
    double fade; // the share of `from`
} Playback;

// `track` is of KIND_ANIMATION, or -1.
Playback playback_at(Take *take, int track, Puppet *puppet, Moment moment);
