// Bakes the animation curves that move a track's objects into animations of its model.
#pragma once

#include "import/stk/axes.h"
#include "import/stk/xml.h"
#include "model/model.h"

// All of a level's animations loop. One that should not gets a last key at this time, in seconds,
// which no race reaches.
#define STK_FAR_FUTURE_SECONDS 1e5

// Adds an animation for each of position, rotation and scale that an object's <curve> elements
// change. `rest` has the values of whatever has no curve. Returns the number of keys added.
size_t stk_add_curve_animations(Model *model, int node, const XmlElement *object,
                                StkTransform rest);
