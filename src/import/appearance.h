// Gives a draft the looks that its file does not have: stand-ins, and a user's own models and
// level.
#pragma once

#include "import/mapping.h"
#include "import/take_builder.h"

// `stand_in` is one of STAND_IN_NAMES, and `paint` is linear.
void appearance_set_stand_in(TakeBuilder *draft, int entity, const char *stand_in, Vec3 paint);
// In the entity's own "paint", or else the colour of that number.
void appearance_set_painted_stand_in(TakeBuilder *draft, int entity, const char *stand_in,
                                     size_t number);
void appearance_set_effect(TakeBuilder *draft, int entity, const char *kind, Vec3 color,
                           double size, double seconds);

bool appearance_is_changed_by(const ImportMapping *mapping);
// Applies its models, level and ground. Warns of a model that is for nothing in the draft.
bool appearance_apply_mapping(TakeBuilder *draft, const ImportMapping *mapping, Report *report);
