// Gives entities the appearance that their file does not describe: stand-in models, effects, and a
// user's own models and level. A stand-in is a simple built-in model, such as a car. Colours are
// linear.
#pragma once

#include "import/mapping.h"
#include "import/take_builder.h"
#include "model/stand_ins.h"

void appearance_set_stand_in(TakeBuilder *builder, int entity, StandInChoice choice);
// `stand_in_name` is one of rt_stand_in_names. The colour is the entity's "paint" property, or else
// the palette's.
void appearance_set_painted_stand_in(TakeBuilder *builder, int entity, const char *stand_in_name,
                                     size_t palette_index);

typedef struct {
    EffectKind kind;
    Vec3 color;
    double size;    // in metres
    double seconds; // the lifetime of each particle
} EffectAppearance;

void appearance_set_effect(TakeBuilder *builder, int entity, EffectAppearance effect);

bool appearance_is_changed_by(const ImportMapping *mapping);
// Applies the mapping's models, level and ground. Warns of a model that no entity gets.
bool appearance_apply_mapping(TakeBuilder *builder, const ImportMapping *mapping, Report *report);
