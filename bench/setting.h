// What the benchmarks share.
#pragma once

#include "shot/reels.h"

double seconds_now(void);
// Opens a replay, and applies KEY=VALUE settings, which a NULL ends.
bool set_up(Reels *reels, Shot *shot, const char *replay, char **settings);
