// How a camera comes to rest, once its subject or its look input has stopped.
#pragma once

#include "measure/trace.h"

// With no stops, the rest are NAN.
typedef struct {
    size_t stops, cut_short; // the second counts those that end before the camera is at rest
    double mean_seconds, most_seconds;
    double overshoot;      // the most, as a share of the camera's lag
    double overshoot_size; // the most, in metres after the subject's stop and degrees after the
                           // input's
} Settling;

Settling settling_after_subject(const Trace *trace);
Settling settling_after_look(const Trace *trace);
