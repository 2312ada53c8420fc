// Drawing meshes whose materials have staged shading (model/stages.h).
#pragma once

#include "render/lighting.h"
#include "render/scene_targets.h"

typedef struct {
    const PassContext *pass;
    const SceneTargets *targets;
    GpuScene *resources;
    const FrameLighting *lighting; // NULL when drawing into the G-buffer
} MeshPass;

// Sets the program, the stages' uniforms and their textures. Outside the G-buffer, the opaque
// colour must have been copied.
void staged_draw_bind(const MeshPass *mesh_pass, const Draw *draw);
