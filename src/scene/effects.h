// Emitters, of particles and of ribbons such as trails and skid marks.
//
// Each particle, and each segment of a ribbon, is born at a time that the recording fixes, and its
// path follows from its age and a seed. Nothing is simulated, so effects freeze, reverse and blur
// as everything else does.
#pragma once

#include "scene/particle.h"

// An emitter with the default colour, size and lifetime of its kind.
Emitter emitter_default(int body, EffectKind kind);
// The result has no texture, and a beam has no other end.
Emitter emitter_from_properties(int body, const EffectProperties *effect);
// Gives the emitter its seed. With `may_add_light`, a kind that shines gets a light too.
void scene_add_emitter(Scene *scene, Emitter emitter, bool may_add_light);

// False only if nothing that the emitter has emitted can be seen in a frame at this world time.
bool emitter_may_be_visible(const Scene *scene, const Emitter *emitter, double world_time);
// From 0 to 1.
double emitter_light_level(const Scene *scene, const Emitter *emitter, double world_time);
// Appends the particles or ribbon segments that exist while the shutter is open.
void emitter_add_quads(const Scene *scene, const Emitter *emitter, const ParticleView *view,
                       ParticleQuads *quads);
