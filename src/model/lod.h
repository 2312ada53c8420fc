// A primitive cut into pieces that can be culled apart, each at several levels of detail.
#pragma once

#include "model/model.h"

enum { MAX_LODS = 8 };

// A few dozen triangles of a grade that lie together, and face much the same way.
typedef struct {
    uint32_t first_index, index_count;
    Box bounds;
    Vec3 cone_axis;
    double cone_cutoff; // the sine of the widest angle between the axis and a triangle's normal
} Meshlet;

// A run of indices into the primitive's drawn vertices.
typedef struct {
    uint32_t first_index, index_count;
    float error; // how far its look may be from the full one's, in the mesh's units
    uint32_t first_meshlet,
        meshlet_count; // that make it up; none, if it is small or keeps its order
} Lod;

typedef struct {
    Box bounds;
    Lod lods[MAX_LODS]; // the full one first
    int lod_count;
} MeshChunk;

typedef struct {
    ARRAY(uint32_t) indices;
    ARRAY(MeshChunk) chunks;
    ARRAY(Meshlet) meshlets;
} LodSet;

// One that is `whole` stays one piece, and keeps its triangles' order.
LodSet lod_set_build(const Primitive *primitive, bool whole, bool cut_out);
void lod_set_free(LodSet *detail);
// The coarsest that errs by no more than `error`.
const Lod *mesh_chunk_select_lod(const MeshChunk *piece, double error);
bool meshlet_is_back_facing(const Meshlet *cluster, Vec3 camera);
