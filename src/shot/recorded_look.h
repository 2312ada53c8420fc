// A recording's own look, as a layer of settings, so that by default a film looks like its game.
#pragma once

#include <jansson.h>

#include "take/declarations.h"

// Returns a new reference, or NULL if the recording says nothing of its look.
json_t *recorded_look_layer(const RecordedLook *look);
