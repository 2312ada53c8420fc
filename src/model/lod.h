// Levels of detail. A primitive is cut into chunks that can be culled one by one. Each chunk has
// several LODs, and a large LOD is cut again into meshlets.
#pragma once

#include "model/model.h"

enum { MAX_LODS = 8 };

// A few dozen neighbouring triangles that face much the same way, and so can be culled together.
typedef struct {
    uint32_t first_index, index_count; // a range of the LodSet's indices
    Box bounds;
    Vec3 cone_axis;     // the mean direction of the triangles' normals
    double cone_cutoff; // the sine of the widest angle between that axis and a triangle's normal
} Meshlet;

typedef struct {
    uint32_t first_index, index_count; // a range of the LodSet's indices
    float error; // how far it may deviate from the full mesh, in the mesh's units
    // The meshlets that cover the same indices. A small or unsplit LOD has none.
    uint32_t first_meshlet, meshlet_count;
} Lod;

typedef struct {
    Box bounds;
    Lod lods[MAX_LODS]; // from full detail to the coarsest
    int lod_count;
} MeshChunk;

// Bounds and directions are in the mesh's space.
typedef struct {
    ARRAY(uint32_t) indices; // into the primitive's draw vertices (model/model.h)
    ARRAY(MeshChunk) chunks;
    ARRAY(Meshlet) meshlets;
} LodSet;

// With `keep_whole`, the primitive stays one chunk with no meshlets, and its triangles keep their
// order. With `is_cutout`, for an alpha-tested material such as foliage, its open edges may be
// simplified too. Release the result with lod_set_free.
LodSet lod_set_build(const Primitive *primitive, bool keep_whole, bool is_cutout);
void lod_set_free(LodSet *set);
// The coarsest LOD whose error is at most `max_error`, in the mesh's units.
const Lod *mesh_chunk_select_lod(const MeshChunk *chunk, double max_error);
// Whether every triangle faces away from a camera, whose position is in the mesh's space.
bool meshlet_is_back_facing(const Meshlet *meshlet, Vec3 camera_position);
