// Point and spot lights, for tiled shading: those in view, and for each tile those that reach it.
#pragma once

#include "render/frustum.h"
#include "render/shader_cache.h"

typedef struct {
    const SceneLight *source;
    ScreenBounds bounds; // of its range
    double importance;   // roughly its brightness at the camera
} VisibleLight;

// All zeroes is ready for local_lights_cull.
typedef struct {
    ARRAY(VisibleLight) visible; // the most important first
    bool is_any_moving;
    GLuint tile_lists_texture, table_texture;
} LocalLights;

void local_lights_cull(LocalLights *lights, const RenderFrame *frame, const SweptFrustum *frustum);
// Builds each tile's list for a round, and sets LightTileUniforms. `plans` may be NULL.
void local_lights_assign_to_tiles(LocalLights *lights, ShaderCache *shaders,
                                  const RenderFrame *frame, const TilePlan *plans);
// Uploads the lights as they are at a sub-frame's instant.
void local_lights_update(LocalLights *lights, const RenderFrame *frame, const SubFrame *sub_frame);
// For the current program, which includes lighting.glsl.
void local_lights_bind_textures(const LocalLights *lights, ShaderCache *shaders);
void local_lights_free(LocalLights *lights);
