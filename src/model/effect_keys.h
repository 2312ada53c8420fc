// An "effect" object, which is the same in a log and in a model's node.
#pragma once

#include <jansson.h>

#include "take/declarations.h"

// Checks the rules that involve more than one of its keys. `effect` may be NULL.
bool effect_check_keys(json_t *effect, Report *report);
// Checks all of it, and reads it over the defaults. The result borrows its text.
bool effect_read_json(json_t *effect, EffectProperties *properties, Report *report);
