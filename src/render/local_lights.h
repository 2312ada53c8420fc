// Point and spot lights, for tiled shading: those in view, and for each tile those that reach it.
#pragma once

#include "render/frustum.h"
#include "render/shader_cache.h"

enum { MAX_SHADOWED_LAMPS = 3 };

// One light as shaders/local_lights.glsl reads it, in three RGBA texels.
typedef struct {
    vec3s position;
    float inverse_range_squared;
    vec3s color;
    float radius_squared; // negative if the light fades linearly
    vec4s cone;
} LightTableRow;

typedef struct {
    const SceneLight *source;
    LightTableRow row;      // at shutter time 0
    ScreenBounds bounds;    // of its range
    double importance;      // roughly its brightness at the camera
    double shadow_strength; // from 0 for no shadow to 1
} VisibleLight;

// All zeroes is ready for local_lights_cull.
typedef struct {
    ARRAY(VisibleLight) visible; // those with shadows first, and then the most important
    int shadowed_count;
    bool is_any_changing, has_spot_lights;
    GLuint tile_lists_texture, table_texture;
} LocalLights;

static inline Affine light_to_world(const SceneLight *light, const SceneInstant *instant) {
    return affine_mul(&instant->placements[light->body].world, &light->local_transform);
}

// `daylight` is the luminance of the sun and the sky, beside which a lamp's shadow may not show.
void local_lights_cull(LocalLights *lights, const RenderFrame *frame, const SweptFrustum *frustum,
                       double daylight);
// The light that reaches a point in frame space at shutter time 0, without shadows.
Vec3 local_lights_at(const LocalLights *lights, Vec3 position);
// Builds each tile's list for a round, and sets LightTileUniforms. `plans` may be NULL.
void local_lights_assign_to_tiles(LocalLights *lights, ShaderCache *shaders,
                                  const RenderFrame *frame, const TilePlan *plans);
// Uploads the lights as they are at a sub-frame's instant.
void local_lights_update(LocalLights *lights, const RenderFrame *frame, const SubFrame *sub_frame);
// For the current program, which includes local_lights.glsl.
void local_lights_bind_textures(const LocalLights *lights, ShaderCache *shaders);
void local_lights_free(LocalLights *lights);
