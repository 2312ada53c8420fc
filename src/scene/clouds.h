// Cumulus clouds that can be flown past. They stand still, on a seeded lattice, and there are none
// where an entity would fly through one.
#pragma once

#include "scene/particle.h"

// Returns NULL if the scene has no clouds. It needs the scene's bodies.
Clouds *clouds_create(const Scene *scene);
void clouds_destroy(Clouds *clouds);
// Appends the puffs of those that are near enough to be seen.
void clouds_add_quads(const Clouds *clouds, const ParticleView *view, ParticleQuads *quads);
