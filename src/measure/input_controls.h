// A recording's inputs as controls that an overlay can show: what kind each is, and how far it is
// pushed.
#pragma once

#include "base/memory.h"
#include "io/setting_values.h"
#include "take/take.h"

typedef struct {
    const char *name; // borrowed from the take
    int track;
    bool is_delta;  // its samples are amounts to be summed, as a mouse's are, and not levels
    bool is_button; // it is only ever 0, or one value above that
    bool is_signed;
    double full_scale; // its largest value; for a delta, its largest sum over a tenth of a second
} InputControl;

typedef ARRAY(InputControl) InputControls;

// `names` is a name or a list of names. If it is JSON's `true`, this finds every input that the
// player ever uses, but not the copies that belong to ghosts (other recordings, overlaid). Release
// the result with free(items).
InputControls input_controls_find(Take *take, const json_t *names);
// From -1 to 1.
double input_control_level(Take *take, const InputControl *control, double world_time);
