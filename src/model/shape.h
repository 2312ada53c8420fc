// Meshes for the built-in shapes, each centred on its origin.
#pragma once

#include "model/model.h"
#include "take/declarations.h"

// Adds a mesh whose full extents are `size`, and returns its index. Capsules and cylinders stand
// along Y. A plane faces +Y, and a quad faces +Z. `material` is an index into the model's.
int shape_add_mesh(Model *model, Shape shape, Vec3 size, int material);
