// A recording's inputs as controls that can be shown: their kinds, and how far each is pushed.
#pragma once

#include "base/memory.h"
#include "shot/readers.h"
#include "take/take.h"

typedef struct {
    const char *name;
    int track;
    bool is_delta;
    bool is_switch; // it is only ever 0, or one value above that
    bool is_signed;
    double full; // its largest value; of a delta, that over a short while
} Control;

typedef ARRAY(Control) Controls;

// Those named; or, for true, those that are ever used, without ghosts' copies.
Controls controls_of(Take *take, const json_t *names);
double control_share(Take *take, const Control *control, double time); // from -1 to 1
