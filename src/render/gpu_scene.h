// All that the GPU holds of one scene. It lasts from frame to frame.
#pragma once

#include "render/environment_textures.h"
#include "render/material_table.h"
#include "render/mesh_batcher.h"
#include "render/mesh_cache.h"
#include "render/texture_cache.h"

typedef struct {
    MeshCache *meshes;
    MaterialTable materials;
    TextureCache textures;
    EnvironmentTextures environment;
    MeshBatcher batcher;
} GpuScene;

// The scene and `warnings` must outlive it.
static inline void gpu_scene_init(GpuScene *resources, Gpu *gpu, const Scene *scene,
                                  Report *warnings) {
    resources->meshes = mesh_cache_create(scene);
    material_table_init(&resources->materials, scene);
    texture_cache_init(&resources->textures, scene, warnings);
    environment_textures_init(&resources->environment, gpu, scene, warnings);
    mesh_batcher_init(&resources->batcher, resources->meshes);
}

static inline void gpu_scene_free(GpuScene *resources) {
    mesh_batcher_free(&resources->batcher);
    environment_textures_free(&resources->environment);
    texture_cache_free(&resources->textures);
    material_table_free(&resources->materials);
    mesh_cache_destroy(resources->meshes);
    resources->meshes = NULL;
}
