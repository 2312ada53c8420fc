// The passes that draw what lies under and behind the scene: the default stage's ground, and the
// sky.
#pragma once

#include "render/framebuffer.h"
#include "render/lighting.h"
#include "render/pass.h"

// Writes surfaces, motion and depth to the bound G-buffer. The frame must have a stage.
void ground_draw(const PassContext *pass);
// Writes colour and motion to the opaque layer, wherever no surface was drawn.
void sky_draw(const PassContext *pass, const FrameLighting *lighting,
              const Framebuffer *opaque_layer);
