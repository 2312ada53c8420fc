// A steady clock, for progress and playback. No picture depends on it.
#pragma once

#include <time.h>

static inline double os_steady_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}
