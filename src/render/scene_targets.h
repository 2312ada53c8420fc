// The framebuffers that a sub-frame is drawn into. Those with depth share one buffer.
#pragma once

#include "render/framebuffer.h"
#include "render/pass.h"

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

    // The rest are created when they are first needed.
    // Transparent surfaces can move differently from what is behind them, so the blur needs them
    // in a layer of their own.
    Framebuffer transparent_layer;
    Framebuffer lobes;              // the extra lobes of the surfaces that have any
    Framebuffer gbuffer_with_lobes; // the G-buffer, with those as a third attachment
    Framebuffer opaque_copy;        // as in shaders/opaque_copy.glsl
    Framebuffer reflecting_pixels;  // the opaque colour, with a depth buffer that is their mask
} SceneTargets;

// Creates the first three, unless they have that size already.
void scene_targets_ensure(SceneTargets *targets, Gpu *gpu, ImageSize size);
void scene_targets_ensure_transparent_layer(SceneTargets *targets, Gpu *gpu);
void scene_targets_ensure_lobes(SceneTargets *targets, Gpu *gpu);
void scene_targets_ensure_reflecting_pixels(SceneTargets *targets, Gpu *gpu);
// For the current program, which includes gbuffer_read.glsl.
void scene_targets_bind_gbuffer_textures(const SceneTargets *targets, ShaderCache *shaders);
// Fills `opaque_copy`, sets OpaqueCopyUniforms, and leaves `opaque_color` bound.
void scene_targets_copy_opaque_color(SceneTargets *targets, const PassContext *pass,
                                     vec3s sun_to_sky_ratio);
void scene_targets_free(SceneTargets *targets);
