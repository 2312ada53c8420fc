// The last step of building a scene: works out once what would otherwise have each frame look at
// every body.
#pragma once

#include "scene/scene.h"

// Fills in each body's typical scale, framing bounds and lists of parts and lights, and the scene's
// `has_lit_parts` and `has_animated_parts`.
void scene_precompute(Scene *scene);
