// The built-in shapes, centred on their origin.
#pragma once

#include "model/model.h"
#include "take/declarations.h"

// Adds a mesh that fills `size`, and returns its number. Capsules and cylinders stand along Y;
// a plane faces +Y, and a quad +Z.
int shape_add_mesh(Model *model, Shape shape, Vec3 size, int material);
