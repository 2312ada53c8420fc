// Measures a film one tick at a time, so that a caller can stop, or do other work between.
#pragma once

#include "measure/looks.h"
#include "measure/ticker.h"
#include "measure/visibility.h"

typedef struct {
    const Shoot *shoot;
    Ticker ticker;
    bool has_camera;
    Looks *looks; // by clip
    Watched subject, target;
    Trace trace;
} Tracer;

// It takes the ticks of `timed_by`, which may be `shoot` and must not differ from it in time
// (timeline_mismatch). Without `has_camera`, the shoot's is only a stand-in, and is not measured.
// Free it even on failure.
bool tracer_start(Tracer *tracer, const Shoot *shoot, const Shoot *timed_by, bool has_camera,
                  Report *report);
bool tracer_step(Tracer *tracer); // false once there are no more ticks
// Then adds what needs all the ticks, and hands the trace over. Release it with free(ticks.items).
Trace tracer_finish(Tracer *tracer);
void tracer_free(Tracer *tracer);
