// The stage: what a recording gets that brings no level, sky or background.
#pragma once

#include "scene/kit.h"

// Gives a stand-in and a trail to each free entity that has nothing to show. Beside entities that
// have, only to those that move.
void stage_add_stand_ins(Kits *kits);

typedef struct {
    double ground; // its height
    double cell;   // metres: the unit of its pattern, as between the finest lines of the grid
    double extent; // the diagonal of where things go
} Stage;

Stage stage_fit(const Scene *scene);
// The diagonal of a typical entity, for a camera that is about none.
double stage_usual_size(const Scene *scene);
