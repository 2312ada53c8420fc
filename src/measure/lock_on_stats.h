// How a lock-on takes up a new target, and whether it keeps to one side of it.
#pragma once

#include "measure/trace.h"

typedef struct {
    size_t switch_count;                              // to a target, from another or from none
    double mean_acquire_seconds, max_acquire_seconds; // to acquire it; NAN with no switches, as is
    double peak_turn_speed;                           // degrees a second meanwhile
    size_t side_flip_count;
    size_t acquired_count; // of the switches, which alone have a time
} LockOnStats;

LockOnStats lock_on_stats_measure(const Trace *trace);

// Whether the camera takes up a target on this tick, and does not just cut to it.
static inline bool tick_switches_target(const Tick *tick) {
    return !tick->is_cut && tick->target_name && tick->target_name != tick[-1].target_name;
}
