// What the director takes from the settings that the user gave it. `merged` has all of their layers
// merged, and each function returns a new reference to a shot's JSON.
#pragma once

#include "shot/shot.h"

// The settings that go into the directed shot: those that the director does not decide, and that
// differ from the defaults.
json_t *director_kept_settings(const json_t *merged);
// A shot of one simple clip. Preparing it resolves the subject, the range of time and the shape of
// picture that the user means.
json_t *director_probe_shot(const json_t *merged, const json_t *overrides);
