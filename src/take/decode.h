// Decodes a definition's properties into typed structs, by the tables in take/declarations.h.
//
// A take may come from anywhere, so nothing here fails. A property with an unknown key or the wrong
// type counts as absent. The results borrow their text from `properties`.
#pragma once

#include "take/declarations.h"

// These fill in defaults, and clamp numbers to their ranges.
RecordingProperties rt_recording_properties(const Bytes *properties);
EntityProperties rt_entity_properties(const Bytes *properties);
InputProperties rt_input_properties(const Bytes *properties);

// Overwrites the members of `target` for which `properties` has a value that is in range.
void rt_properties_apply(const Bytes *properties, const Setting *table, void *target);
// `shake`, with whatever a header or a camera's declaration says of it.
Shake rt_properties_get_shake(const Bytes *properties, Shake shake);
// Whether `properties` has any of the table's keys.
bool rt_properties_have_any(const Bytes *properties, const Setting *table);
