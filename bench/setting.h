// What the benchmarks share.
#pragma once

#include "base/clock.h"
#include "shot/reels.h"

// Opens a replay, and applies KEY=VALUE settings, which a NULL ends.
bool set_up(Reels *reels, Shot *shot, const char *replay, char **settings);
