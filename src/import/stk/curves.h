// The curves that move a track's objects, as clips of its model.
#pragma once

#include "import/stk/xml.h"
#include "model/model.h"

// A clip that should not loop gets a last key this many seconds in.
#define NEVER 1e5

// Adds a clip for the <curve> elements of an object, if they move it. `start` is the object's own
// position, angles and scale, in the game's axes.
void stk_add_curves(Model *model, int node, const XmlElement *object, const Vec3 start[3]);
