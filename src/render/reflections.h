// The pass that shows the scene in glossy opaque surfaces, as far as it is on screen.
#pragma once

#include "render/lighting.h"
#include "render/scene_targets.h"

// The bounds of the tiles in which a round can have such surfaces.
IntRect reflections_find_tiles(const RenderFrame *frame, const DrawList *opaque_draws);
// Adds to `targets->opaque_color`, which has been lit with `shading` and copied. It leaves the
// scissor test on for `tiles`.
void reflections_draw(const PassContext *pass, const FrameLighting *lighting,
                      ShadingOptions shading, SceneTargets *targets, IntRect tiles);
