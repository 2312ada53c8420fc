// The stage: what a recording gets that brings no level, sky or background.
#pragma once

#include "scene/prefab.h"

// Gives a stand-in and a trail to each free entity that has nothing to show. Beside entities that
// have, only to those that move.
void default_stage_add_stand_ins(PrefabCache *kits);

typedef struct {
    double ground_height; // its height
    double cell_size; // metres: the unit of its pattern, as between the finest lines of the grid
    double extent;    // the diagonal of where things go
} DefaultStage;

DefaultStage default_stage_fit(const Scene *scene);
// The diagonal of a typical entity, for a camera that is about none.
double scene_typical_entity_size(const Scene *scene);
