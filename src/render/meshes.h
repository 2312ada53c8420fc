// The scene's triangles on the GPU. Each mesh is cut into pieces and sent there when it is first
// needed. One that bends is also sent once a frame, as a few keys that sub-frames lie between.
#pragma once

#include "model/detail.h"
#include "render/program.h"
#include "render/sweep.h"
#include "scene/bend.h"

typedef struct {
    Detail detail; // its indices have gone to the GPU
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
    Bend bends[SWEEP_STEPS + 1];
    ARRAY(Vertex) vertices;
    ARRAY(Shift) keys;
} Meshes;

enum { FIRST_INSTANCE_ATTRIBUTE = 7, INSTANCE_ATTRIBUTES = 7 };

Meshes meshes_create(const Scene *scene);
void meshes_free(Meshes *meshes);
// `detail` is in pixels, as in FrameSetup.
void meshes_begin(Meshes *meshes, const Sweep *sweep, double detail);
const Detail *meshes_detail(Meshes *meshes, const Part *part);
// Over the whole shutter, in the part's space.
Box meshes_bounds(Meshes *meshes, const Part *part);
bool meshes_is_bending(Meshes *meshes, const Part *part); // during this frame
// Binds its vertices as they are at a place in the shutter.
void meshes_bind(Meshes *meshes, Program *program, const Part *part, double place);
