// What the benchmarks share.
#pragma once

#include "os/clock.h"
#include "shot/replay_cache.h"

// Opens a replay, and applies KEY=VALUE settings, which a NULL ends.
bool set_up(ReplayCache *reels, Shot *shot, const char *replay, char **settings);

// For qsort, of doubles.
static inline int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}
