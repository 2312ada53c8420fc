// What is worked out once about a whole scene, so that no frame has to look at every body. For
// build.c.
#pragma once

#include "scene/scene.h"

// Fills in the bodies' usual scales, family bounds and lists of parts and lamps, and the scene's
// flags.
void scene_precompute(Scene *scene);
