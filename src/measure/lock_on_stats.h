// Statistics of a lock-on camera: how quickly it acquires a new target, and whether it keeps the
// target to one side of the subject.
#pragma once

#include "measure/trace.h"

// A switch is a change to a target, from another or from none. The target is acquired once it has
// come to the place on screen where it then stays.
typedef struct {
    size_t switch_count;
    size_t acquired_count;                            // of the switches
    double mean_acquire_seconds, max_acquire_seconds; // NAN if no target was acquired
    double peak_turn_speed; // degrees a second, while acquiring; NAN if there was no switch
    size_t side_flip_count; // times that an acquired target crosses to the subject's other side
} LockOnStats;

LockOnStats lock_on_stats_measure(const Trace *trace);

// Whether the camera switches to a target on this tick, other than by a cut.
static inline bool tick_switches_target(const Tick *tick) {
    return !tick->is_cut && tick->target_name && tick->target_name != tick[-1].target_name;
}
