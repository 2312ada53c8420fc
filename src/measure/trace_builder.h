// Measures a film one tick at a time, so that a caller can stop, or do other work between.
#pragma once

#include "measure/look_input.h"
#include "measure/tick_iterator.h"
#include "measure/visibility.h"

typedef struct {
    const PreparedShot *shot;
    TickIterator iterator;
    bool has_camera;
    LookInputReader *look_readers; // by clip
    ObservedBody subject, target;
    Trace trace;
} TraceBuilder;

// It takes the ticks of `timed_by`, which may be `shoot` and must not differ from it in time
// (timeline_timing_difference). Without `has_camera`, the shoot's is only a stand-in, and is not
// measured. Free it even on failure.
bool trace_builder_init(TraceBuilder *tracer, const PreparedShot *shoot,
                        const PreparedShot *timed_by, bool has_camera, Report *report);
bool trace_builder_step(TraceBuilder *tracer); // false once there are no more ticks
// Then adds what needs all the ticks, and hands the trace over. Release it with free(ticks.items).
Trace trace_builder_take_trace(TraceBuilder *tracer);
void trace_builder_free(TraceBuilder *tracer);
