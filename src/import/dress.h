// Gives a draft the looks that its file does not have: stand-ins, and a user's own models and
// level.
#pragma once

#include "import/draft.h"
#include "import/mapping.h"

// `stand_in` is one of STAND_IN_NAMES, and `paint` is linear.
void dress_as(Draft *draft, int entity, const char *stand_in, Vec3 paint);
// In the entity's own "paint", or else the colour of that number.
void dress_as_painted(Draft *draft, int entity, const char *stand_in, size_t number);
void dress_effect(Draft *draft, int entity, const char *kind, Vec3 color, double size,
                  double seconds);

bool mapping_dresses(const Mapping *mapping);
// Applies its models, level and ground. Warns of a model that is for nothing in the draft.
bool dress_by_mapping(Draft *draft, const Mapping *mapping, Report *report);
