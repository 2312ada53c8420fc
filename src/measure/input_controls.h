// A recording's inputs as controls that can be shown: their kinds, and how far each is pushed.
#pragma once

#include "base/memory.h"
#include "io/setting_values.h"
#include "take/take.h"

typedef struct {
    const char *name;
    int track;
    bool is_delta;
    bool is_button; // it is only ever 0, or one value above that
    bool is_signed;
    double full_scale; // its largest value; of a delta, that over a short while
} InputControl;

typedef ARRAY(InputControl) InputControls;

// Those named; or, for true, those that are ever used, without ghosts' copies.
InputControls input_controls_find(Take *take, const json_t *names);
double input_control_level(Take *take, const InputControl *control, double time); // from -1 to 1
