// Jumps and jitter: what a camera does, before its shake, that nobody asked for.
#pragma once

#include "measure/trace.h"

// Each fills in its channel, and needs to know what look input asks for.
void jumps_measure(Trace *trace);  // jumps.c
void jitter_measure(Trace *trace); // jitter.c

// Input accounts for this many times its usual turn, which allows for zoom and acceleration; and
// for so many seconds after it, which allows for smoothing.
#define LOOK_ALLOWANCE 1.5
#define LOOK_MEMORY 0.15

// The ticks whose input may account for what tick `place` does.
static inline TickRange look_reach(const Trace *trace, TickRange uncut, size_t place) {
    size_t memory = trace_ticks_in(trace, LOOK_MEMORY);
    return (TickRange){place > uncut.first + memory ? place - memory : uncut.first,
                       place + 3 < uncut.end ? place + 3 : uncut.end};
}
