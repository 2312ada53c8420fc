// The settings that decide how a clip's camera feels, each with the value that holds: the shot's
// own, or else the recording's, or else the camera's choice.
#pragma once

#include "editor/document.h"

typedef struct {
    const char *group, *label, *path;
    int part;         // of a vector, or -1
    double low, high; // that are worth trying, widened to hold the value
    double value;
    Vec3 vector; // of which that is a part
} TuningSlider;

typedef ARRAY(TuningSlider) TuningSliders;

TuningSliders knobs_of(const ShotSnapshot *cut, size_t clip); // free its items
bool knob_turn(Document *document, const Clip *clip, const TuningSlider *knob, double value);
