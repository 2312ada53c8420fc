// The scene's triangles on the GPU. Each mesh is cut into pieces and sent there when it is first
// needed. One that bends is also sent once a frame, as a few keys that sub-frames lie between.
#pragma once

#include "model/lod.h"
#include "render/program.h"
#include "render/sweep.h"
#include "scene/deformer.h"

typedef struct {
    LodSet detail; // its indices have gone to the GPU
    GLuint array, vertices, indices;
} RigidMesh;

typedef struct {
    GLuint array, keys;
    bool is_current;
    int stride; // steps of the sweep between two keys; 0 if there is only one
    Box bounds; // of all the keys
} BentMesh;

typedef struct {
    const Scene *scene;
    RigidMesh *rigid; // by primitive
    BentMesh *bent;   // by part
    const Sweep *sweep;
    double detail;
    Deformer bends[SWEEP_STEPS + 1];
    ARRAY(Vertex) vertices;
    ARRAY(MorphDelta) keys;
} Meshes;

enum { FIRST_INSTANCE_ATTRIBUTE = 7, INSTANCE_ATTRIBUTES = 7 };

Meshes meshes_create(const Scene *scene);
void meshes_free(Meshes *meshes);
// `detail` is in pixels, as in FrameSetup.
void meshes_begin(Meshes *meshes, const Sweep *sweep, double detail);
const LodSet *meshes_detail(Meshes *meshes, const MeshPart *part);
// Over the whole shutter, in the part's space.
Box meshes_bounds(Meshes *meshes, const MeshPart *part);
bool meshes_is_bending(Meshes *meshes, const MeshPart *part); // during this frame
// Binds its vertices as they are at a place in the shutter.
void meshes_bind(Meshes *meshes, Program *program, const MeshPart *part, double place);
