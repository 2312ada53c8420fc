// The angle between two cameras that both move. Taking the short way afresh at each instant would
// jump as they pass a half turn apart, so it is followed through the time in which they are mixed.
#pragma once

#include "base/vector.h"

enum { WINDING_STEPS = 32 };

// All zeroes always takes the short way.
typedef struct {
    double start, end;
    double angles[WINDING_STEPS + 1];
} Winding;

// `angle` gives radians at a time. The way is the short one at `settled`.
Winding winding_follow(double start, double end, double settled, double (*angle)(void *, double),
                       void *user);
// Adds the whole turns that an angle has by then.
double winding_unwind(const Winding *winding, double time, double angle);
