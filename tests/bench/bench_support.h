// What the benchmarks share.
#pragma once

#include "base/statistics.h"
#include "os/clock.h"
#include "shot/replay_cache.h"

// Opens a replay, and applies settings to `shot`. `settings` is a list of KEY=VALUE that ends with
// NULL, and is modified. A failure goes to the cache's report.
bool bench_open_replay(ReplayCache *replays, Shot *shot, const char *path, char **settings);
