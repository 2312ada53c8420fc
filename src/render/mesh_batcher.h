// Draws a sorted list of meshes with few calls: one for each run of instances of the same
// triangles.
#pragma once

#include "render/draw_list.h"
#include "render/mesh_cache.h"

// The instance attributes of mesh.vert.
typedef struct {
    vec4s color;
    vec4s transform_rows[3];
    vec4s transform_change_rows[3];
} MeshInstance;

typedef struct {
    MeshCache *meshes;
    GLuint instance_buffer;
    ARRAY(MeshInstance) instances; // working space
} MeshBatcher;

// How a pass has its meshes drawn.
typedef struct {
    ShaderCache *shaders;
    const RenderFrame *frame;
    const SubFrame *sub_frame;
    Vec3 origin; // in the world. The instances' transforms are made relative to it
    // Sets the program, uniforms and textures for a draw. `previous` is the draw before it, whose
    // state still holds, or NULL.
    void (*bind_state)(const void *user, const Draw *draw, const Draw *previous);
    const void *user;
} BatchSetup;

// `meshes` must outlive it.
void mesh_batcher_init(MeshBatcher *batcher, MeshCache *meshes);
void mesh_batcher_free(MeshBatcher *batcher);
// Draws into the bound framebuffer. None of the draws may be of particles.
void mesh_batcher_draw(MeshBatcher *batcher, const BatchSetup *setup, const Draw *draws,
                       size_t count);
