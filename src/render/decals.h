// Projects decals onto the G-buffer's surfaces, into a buffer that the deferred lighting applies.
#pragma once

#include "render/gpu_scene.h"
#include "render/scene_targets.h"

// `buffer` starts as all zeroes, and gets an attachment for colour and one for emitted light.
// Returns it, or NULL if there is nothing to apply.
const Framebuffer *decals_draw(Framebuffer *buffer, const PassContext *pass, const DrawList *draws,
                               GpuScene *resources, const Framebuffer *gbuffer);
