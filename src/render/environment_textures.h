// What the GPU holds of a scene's environment: its skybox, its light grid and its tone table.
#pragma once

#include "render/frame.h"
#include "render/gpu.h"
#include "scene/scene.h"
#include "scene/sky_lighting.h"

// A texture is 0 if the scene has no such thing.
typedef struct {
    GLuint skybox;   // a cube map, with mipmaps
    int skybox_size; // texels
    GLuint tone_table;
    GLuint *light_grids; // for each of the scene's
    size_t light_grid_count;
    // The one that applies in the frame that is being drawn.
    GLuint light_grid;
    const LightGridProperties *light_grid_properties;
    SkyLighting sky_lighting; // of the skybox, or else of the plain sky
} EnvironmentTextures;

// `warnings` hears of pictures that cannot be used.
void environment_textures_init(EnvironmentTextures *textures, Gpu *gpu, const Scene *scene,
                               Report *warnings);
void environment_textures_begin_frame(EnvironmentTextures *textures, const RenderFrame *frame);
void environment_textures_free(EnvironmentTextures *textures);
