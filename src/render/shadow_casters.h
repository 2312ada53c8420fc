// Draws meshes into a shadow map, of the sun or of a lamp.
#pragma once

#include "render/view.h"

// What is needed while shadow maps are drawn.
typedef struct {
    Gpu *gpu;
    const RenderFrame *frame;
    GpuScene *resources;
} CasterPass;

// How a light sees the scene at one instant.
typedef struct {
    const RenderView *view; // gives the target
    const SceneInstant *instant;
    Vec3 origin;   // in the world
    mat4s to_clip; // from positions relative to that
} CasterProjection;

void shadow_casters_draw(const CasterPass *pass, const CasterProjection *projection,
                         const DrawList *casters);
// Clears the view's part of its target.
void shadow_map_clear(const RenderView *view);
