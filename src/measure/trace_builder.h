// Builds a trace one tick at a time, so that a caller can stop, or do other work between ticks.
#pragma once

#include "measure/look_input.h"
#include "measure/tick_iterator.h"
#include "measure/visibility.h"

typedef struct {
    const PreparedShot *shot;
    TickIterator iterator;
    bool has_camera;
    LookInputReader *look_readers; // one for each clip
    ObservedBody subject, target;  // those of the latest tick
    Trace trace;
} TraceBuilder;

// It measures `shot` at the ticks of `timing_shot`. That may be `shot` itself, and must have the
// same timing (see timeline_timing_difference). If `has_camera` is false, the shot's camera is only
// a fallback for a replay that has none, and is not measured. Both shots must outlive the builder.
bool trace_builder_init(TraceBuilder *builder, const PreparedShot *shot,
                        const PreparedShot *timing_shot, bool has_camera, Report *report);
// Measures one tick. Returns false once there are no more.
bool trace_builder_step(TraceBuilder *builder);
// Adds the measurements that need all the ticks, and moves the trace to the caller.
Trace trace_builder_finish(TraceBuilder *builder);
void trace_builder_free(TraceBuilder *builder);
