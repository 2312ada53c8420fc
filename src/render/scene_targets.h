// The framebuffers that a sub-frame is drawn into. All four share one depth buffer.
#pragma once

#include "render/framebuffer.h"

// The attachments of a layer, which is a picture with one surface in each pixel. Motion texels are
// described in shaders/common.glsl.
enum { LAYER_COLOR, LAYER_MOTION };
// The attachments of the G-buffer. Surfaces are packed as in shaders/surface.glsl.
enum { GBUFFER_SURFACE, GBUFFER_MOTION };

// All zeroes is none.
typedef struct {
    Framebuffer opaque_layer;
    Framebuffer gbuffer;      // its motion is the opaque layer's
    Framebuffer opaque_color; // the opaque layer without its motion
    // Transparent surfaces can move differently from what is behind them, so the blur needs them
    // in a layer of their own. It is created when it is first needed.
    Framebuffer transparent_layer;
} SceneTargets;

// Creates all but the transparent layer, unless they have that size already.
void scene_targets_ensure(SceneTargets *targets, Gpu *gpu, ImageSize size);
void scene_targets_ensure_transparent_layer(SceneTargets *targets, Gpu *gpu);
void scene_targets_free(SceneTargets *targets);
