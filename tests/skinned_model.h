// A small model with a skin and a morph target, whose every pose can be worked out by hand.
#pragma once

#include "support.h"

// Writes "puppet.gltf" and "puppet.bin": a white, unlit rectangle from (-2, -1) to (2, 1). Its left
// edge follows the joint "base", and its right edge follows "tip", a child at (2, 0, 0). A morph
// target raises its top edge by 1. The mesh's own node is at (0, 50, 0).
//
// Each of its animations lasts two seconds:
// - "linear", "step" and "cubic" move the tip to (10, 0, 0). "cubic" leaves at 8 m/s, and arrives
//   at rest.
// - "turn" rotates the base by 120 degrees about Z.
// - "swell" takes the morph target's weight from 0 to 8.
//
// `mesh_node_keys` is JSON that is added to the mesh's node. 'skin':0 gives it the skin, and
// 'skin':1 gives it one that lacks a joint.
void write_skinned_model(const char *mesh_node_keys);
