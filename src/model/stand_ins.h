// Simple models, at their real size, for things that a recording only names.
#pragma once

#include "model/model.h"
#include "take/declarations.h"

// The forms of STAND_IN_JET.
typedef enum { JET_TWIN_TAIL, JET_SINGLE_ENGINE, JET_DELTA, JET_STRAIGHT_WING } JetForm;

typedef struct {
    StandIn kind;
    JetForm jet_form;
    Vec3 paint;    // linear
    Vec3 size;     // metres across, up and along, each 0 if it is not known
    bool is_bare;  // it has no effects and no landing gear
    bool is_burnt; // it is black, and bare
} StandInChoice;

// Fills an empty model, which faces +Z.
void stand_in_build(Model *model, StandInChoice choice);
