// A small skinned and morphing model, whose every pose can be worked out by hand.
#pragma once

#include "support.h"

// Writes "puppet.gltf": a white, unlit card from (-2, -1) to (2, 1). Its left edge stays with the
// joint "base", and its right edge goes with "tip", a child at (2, 0, 0). A morph target raises its
// top edge by 1. Each clip lasts two seconds:
//   "linear", "step" and "cubic" move the tip to (10, 0, 0); "cubic" leaves at 8 m/s and arrives at
//   rest "turn" turns the base 120 degrees about Z "swell" takes the morph's weight from 0 to 8
// `more` is put among the keys of the mesh's node.
void write_skinned_model(const char *more);
