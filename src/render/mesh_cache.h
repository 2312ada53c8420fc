// The scene's meshes on the GPU. Each primitive gets its LODs, and is uploaded, when it is first
// needed. A skinned or morphed part is also uploaded in each frame, as a few keyframes across the
// shutter interval, between which the vertex shader interpolates.
#pragma once

#include "model/lod.h"
#include "render/frame.h"
#include "render/shader_cache.h"

enum { MESH_INSTANCE_ATTRIBUTE_COUNT = 7 }; // each is a vec4

// The locations of mesh.vert's inputs.
typedef enum {
    MESH_POSITION,
    MESH_NORMAL,
    MESH_UV,
    MESH_COLOR,
    MESH_SECOND_UV,
    MESH_NEXT_POSITION,
    MESH_NEXT_NORMAL,
    MESH_FIRST_INSTANCE_ATTRIBUTE,
    MESH_TANGENT = MESH_FIRST_INSTANCE_ATTRIBUTE + MESH_INSTANCE_ATTRIBUTE_COUNT,
    MESH_THIRD_UV,
} MeshAttribute;

typedef struct MeshCache MeshCache;

// The scene must outlive it.
MeshCache *mesh_cache_create(const Scene *scene);
void mesh_cache_destroy(MeshCache *meshes);
// The functions below work on this frame, which must last while they are used.
void mesh_cache_begin_frame(MeshCache *meshes, const RenderFrame *frame);

// Returns the part's LODs. Their `indices` are freed after upload, and must not be read.
const LodSet *mesh_cache_lods(MeshCache *meshes, const MeshPart *part);
// In the part's space, over the whole shutter interval.
Box mesh_cache_bounds(MeshCache *meshes, const MeshPart *part);
// Whether the part's shape changes visibly while the shutter is open.
bool mesh_cache_is_changing_shape(MeshCache *meshes, const MeshPart *part);
// Binds the part's vertex array, and sets DeformationUniforms if the part is deformed.
// `shutter_time` runs from -1 as the shutter opens to 1 as it closes.
void mesh_cache_bind(MeshCache *meshes, ShaderCache *shaders, const MeshPart *part,
                     double shutter_time);
