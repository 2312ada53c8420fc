// What an entity's declaration says of its look. For build.c.
#pragma once

#include "scene/kit.h"

// Gives a part its entity's colour, opacity and surface. `color` stands where none is declared.
void finish_part(Part *part, const Bytes *props, Vec3 color);
// Puts the entity's image, if it has one, on a part of its shape.
void finish_picture(Kits *kits, Part *part, const Bytes *props);
// Adds the entity's own lamp and emitter.
void finish_fittings(Scene *scene, int body, const Bytes *props);
