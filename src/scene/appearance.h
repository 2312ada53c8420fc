// What an entity's declaration says of its look. For build.c.
#pragma once

#include "scene/prefab.h"

// Gives a part its entity's colour, opacity and surface. `color` stands where none is declared.
void appearance_apply_material(MeshPart *part, const Bytes *props, Vec3 color);
// Puts the entity's image, if it has one, on a part of its shape.
void appearance_apply_image(PrefabCache *kits, MeshPart *part, const Bytes *props);
// Adds the entity's own lamp and emitter.
void appearance_add_light_and_emitter(Scene *scene, int body, const Bytes *props);
