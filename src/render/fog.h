// The fog of one frame, as shaders/fog.glsl needs it.
#pragma once

#include "render/environment_textures.h"
#include "render/frame.h"

// Lengths are in metres. All zeroes is no fog.
typedef struct {
    FogKind kind;
    Vec3 color;
    double start_distance;
    double length; // beyond the start, at which linear fog is complete, and other fog half so
    double max_amount;
    double scale_height; // 0 for even fog
    double base_height;
    double lamp_haze;
    bool fades_surfaces; // transparent ones lose their opacity in it too
} Fog;

// The shot's mist comes first, then the recording's fog, and then the default stage's.
Fog fog_for_frame(const RenderFrame *frame, const EnvironmentTextures *textures);
// What transparent surfaces get, where opaque ones get `fog`.
Fog fog_for_transparent_surfaces(const RenderFrame *frame, const Fog *fog);
void fog_set_uniforms(const Fog *fog, ShaderCache *shaders, const RenderFrame *frame);
