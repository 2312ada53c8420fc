// Jumps and jitter: motion of the unshaken camera that the player's look input does not explain.
#pragma once

#include "measure/trace.h"

// These fill in CHANNEL_JUMP and CHANNEL_JITTER. Call look_response_measure first.
void jumps_measure(Trace *trace);  // in jumps.c
void jitter_measure(Trace *trace); // in jitter.c

// Look input explains up to this many times the turn that it usually gives, which allows for zoom
// and for mouse acceleration.
#define LOOK_GAIN_ALLOWANCE 1.5
// Look input explains turning for this long after it, which allows for smoothing.
#define LOOK_SMOOTHING_SECONDS 0.15
// It also explains turning this many ticks before it, which allows for an error in the delay.
enum { LOOK_LEAD_TICKS = 2 };

// The ticks of `uncut` whose look input may explain the camera's motion on the tick at `index`.
static inline TickRange look_input_window(const Trace *trace, TickRange uncut, size_t index) {
    const size_t past_ticks = trace_ticks_in(trace, LOOK_SMOOTHING_SECONDS);
    const size_t end = index + LOOK_LEAD_TICKS + 1;
    return (TickRange){.first = index > uncut.first + past_ticks ? index - past_ticks : uncut.first,
                       .end = end < uncut.end ? end : uncut.end};
}
