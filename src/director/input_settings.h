// What the director takes from the settings that it is given, all merged. Each returns a new shot.
#pragma once

#include "shot/shot.h"

// Those that go into its own shot.
json_t *wishes_kept(const json_t *merged);
// One plain clip, which says which subject, stretch of time and shape of picture are meant.
json_t *wishes_plainly(const json_t *merged, const json_t *overrides);
