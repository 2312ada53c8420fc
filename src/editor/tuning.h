// The sliders that tune how a clip's camera feels. The table of settings says which settings have
// one. Each starts at the value in force: the shot's, or else the recording's, or else the value
// that the camera chose.
#pragma once

#include "editor/document.h"

typedef struct {
    const Setting *setting;
    size_t component; // of a vector setting; 0 for a number
    const char *group_title;
    double min, max;  // the setting's slider range, widened to include the value
    double values[3]; // of every component of the setting
} TuningSlider;

typedef ARRAY(TuningSlider) TuningSliders;

// The sliders that apply to a clip's camera, in the order in which they are shown. Free the items.
TuningSliders tuning_sliders_for_clip(const ShotSnapshot *snapshot, size_t clip_index);
// Sets the slider's setting in the clip, as one undo step.
bool tuning_slider_set(Document *document, const Clip *clip, const TuningSlider *slider,
                       double value);

static inline double tuning_slider_value(const TuningSlider *slider) {
    return slider->values[slider->component];
}

static inline const char *tuning_slider_label(const TuningSlider *slider) {
    return slider->setting->slider->labels[slider->component];
}
