// How a camera comes to rest, once its subject or its look input has stopped.
#pragma once

#include "measure/trace.h"

// With no stops, the rest are NAN.
typedef struct {
    size_t stop_count,
        unsettled_count; // the second counts those that end before the camera is at rest
    double mean_seconds, max_seconds;
    double overshoot_ratio; // the most, as a share of the camera's lag
    double overshoot_size;  // the most, in metres after the subject's stop and degrees after the
                            // input's
} SettlingStats;

SettlingStats settling_after_subject_stops(const Trace *trace);
SettlingStats settling_after_look_stops(const Trace *trace);
