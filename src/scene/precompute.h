// The last step of building a scene: it summarises the bodies and parts once, so that no frame has
// to look at all of them.
#pragma once

#include "scene/scene.h"

// Fills in each body's typical scale, framing bounds and lists of parts and lights, and the scene's
// `has_lit_parts` and `has_animated_parts`.
void scene_precompute(Scene *scene);
