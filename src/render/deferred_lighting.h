// The pass that shades the G-buffer's surfaces into the opaque layer.
#pragma once

#include "render/ambient_occlusion.h"
#include "render/lighting.h"
#include "render/scene_targets.h"

// All zeroes is ready for deferred_lighting_begin_frame.
typedef struct {
    // All that any surface of the frame needs.
    ShadingOptions shading;
    bool has_ambient_occlusion, has_frozen_camera;
    AmbientOcclusion occlusion;
} DeferredLighting;

void deferred_lighting_begin_frame(DeferredLighting *deferred, const RenderFrame *frame,
                                   const FrameLighting *lighting, const DrawList *opaque_draws);
// Reads `targets->gbuffer`, and writes `targets->opaque_color` wherever a surface was drawn.
// `decals` is what decals_draw returned.
void deferred_lighting_draw(DeferredLighting *deferred, const PassContext *pass,
                            const FrameLighting *lighting, const SceneTargets *targets,
                            const Framebuffer *decals);
void deferred_lighting_free(DeferredLighting *deferred);
