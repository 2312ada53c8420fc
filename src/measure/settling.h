// The camera's settling time and overshoot, after its subject or its look input has stopped.
#pragma once

#include "measure/trace.h"

// The doubles are NAN if stop_count is 0.
typedef struct {
    size_t stop_count;      // of stops after which the camera is seen to settle
    size_t unsettled_count; // of stops that end before it does
    double mean_seconds, max_seconds;
    double overshoot_ratio; // the largest overshoot, as a fraction of the camera's lag at the stop
    double overshoot_size;  // the largest: metres after the subject's stops, degrees after look's
} SettlingStats;

SettlingStats settling_after_subject_stops(const Trace *trace);
// These leave out the camera's delay, by which the ticks' input_turn_degrees are already shifted.
SettlingStats settling_after_look_stops(const Trace *trace);
