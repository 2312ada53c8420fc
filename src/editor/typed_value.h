// A setting's value as the text of a field.
#pragma once

#include "io/setting_values.h"

// Returns a new reference, or NULL for an empty field. The value may not suit the setting.
json_t *typed_value_parse(const Setting *setting, const char *text);
// Writes a value, or NULL, as typed_value_parse reads it. Returns whether it fits, with room to
// spare.
bool typed_value_format(json_t *value, char *text, size_t size);

// People see and type a rotation as its yaw, pitch and roll (editor/view_angles.h). The first of
// these returns a new reference, and the second whether the JSON is a rotation.
json_t *typed_value_from_angles(const double degrees[3]);
bool typed_value_to_angles(const json_t *rotation, double degrees[3]);
