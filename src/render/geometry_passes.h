// The passes that draw the camera's draw lists.
#pragma once

#include "render/lighting.h"
#include "render/particles.h"
#include "render/scene_targets.h"

// Makes the depth as near as can be everywhere, so that a round of sub-frames with a partial region
// can draw nothing outside it.
void gbuffer_pass_mask_all(const SceneTargets *targets);
// Clears the region's depth in the G-buffer, and leaves that bound.
void gbuffer_pass_clear(const PassContext *pass, const SceneTargets *targets);
// Draws opaque meshes into the G-buffer, which is bound. The depth test must be on.
void gbuffer_pass_draw(const PassContext *pass, const SceneTargets *targets, const DrawList *draws,
                       GpuScene *resources);

// Binds the transparent layer, and clears it. `tiles` holds all that the round can draw there, and
// the scissor test is left on for them.
void transparent_pass_begin_layer(const PassContext *pass, const Framebuffer *layer, IntRect tiles);
// Blends meshes and particles into the bound framebuffer. The depth test must be on, and depth
// writes off. If any of the meshes transmits light or has staged shading, the opaque colour must
// have been copied.
void transparent_pass_draw(const PassContext *pass, const SceneTargets *targets,
                           const DrawList *draws, GpuScene *resources,
                           const ParticleBuffer *particles, const FrameLighting *lighting);
