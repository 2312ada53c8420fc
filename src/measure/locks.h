// How a lock-on takes up a new target, and whether it keeps to one side of it.
#pragma once

#include "measure/trace.h"

typedef struct {
    size_t switches;                   // to a target, from another or from none
    double mean_seconds, most_seconds; // to acquire it; NAN with no switches, as is
    double peak_turn;                  // degrees a second meanwhile
    size_t side_flips;
    size_t acquired; // of the switches, which alone have a time
} Locks;

Locks locks_measure(const Trace *trace);

// Whether the camera takes up a target on this tick, and does not just cut to it.
static inline bool tick_switches(const Tick *tick) {
    return !tick->is_cut && tick->target && tick->target != tick[-1].target;
}
