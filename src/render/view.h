// A view of the scene, from the camera or from a light: its lens, what it draws, and into what.
#pragma once

#include "render/draw_list.h"
#include "render/framebuffer.h"
#include "render/gpu_scene.h"

typedef enum {
    VIEW_VISIBLE_PARTS,
    VIEW_ALL_SHADOW_CASTERS,
    VIEW_STATIC_SHADOW_CASTERS,
    VIEW_DYNAMIC_SHADOW_CASTERS,
} ViewContents;

typedef struct {
    // The view's owner sets these.
    ViewContents contents;
    SweptFrustum frustum;
    double lod_error_pixels; // how far a simplified mesh may be from the full one
    const Framebuffer *target;
    IntRect viewport; // in the target

    DrawLists draws; // view_cull fills these, and the owner frees them
} RenderView;

// Replaces the view's draws with the parts that it can see at any time in the shutter interval,
// each at a suitable LOD. They are not yet sorted.
void view_cull(RenderView *view, const RenderFrame *frame, GpuScene *resources);
void view_bind_target(const RenderView *view);
