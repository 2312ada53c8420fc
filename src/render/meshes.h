// The scene's triangles on the GPU. Each mesh is sent there when it is first drawn, and one that
// bends is sent again for each sub-frame.
#pragma once

#include "render/program.h"
#include "render/renderer.h"
#include "scene/bend.h"

typedef struct {
    GLuint array, buffers[3]; // of vertices, indices, and how far each vertex bends in a slice
    Box bounds;               // as it is bent now
} GpuMesh;

typedef struct {
    const Scene *scene;
    GpuMesh *rigid, *bent; // by primitive; by part
    Bend bends[3];
    ARRAY(Vertex) vertices;
    ARRAY(float) changes;
} Meshes;

Meshes meshes_create(const Scene *scene);
void meshes_free(Meshes *meshes);
// Bends the parts that do, for what is drawn from now on. `smear` may be NULL.
void meshes_bend(Meshes *meshes, const Instant *instant, const Smear *smear);
Box meshes_bounds(const Meshes *meshes, const Part *part);
// Culls back faces unless the material is two-sided, and leaves that setting behind. So a ceiling
// that cannot be seen from above casts no shadow either, which is what games' levels expect.
void meshes_draw(Meshes *meshes, const Part *part, const Affine *to_world);
