// Bending a figure's meshes by their skins and morph targets.
#pragma once

#include "scene/scene.h"

// What bends a part at one moment. All zeroes is empty, and it can be set again and again.
typedef struct {
    const Primitive *primitive;
    ARRAY(Affine) joint_matrices; // from the mesh into the space of the part's body
    ARRAY(Affine) normal_matrices;
    ARRAY(double) morph_weights; // of the morph targets
} Deformer;

// For a part that bends. `placements` are those of the whole scene at `moment`.
void deformer_set_pose(Deformer *bend, const Scene *scene, const MeshPart *part,
                       const Placement *placements, SampleTime moment);
void deformer_free(Deformer *bend);
Vec3 deformer_vertex_position(const Deformer *bend, size_t vertex);
// Bends all the primitive's vertices into `out`, and returns their bounds.
Box deformer_deform_vertices(const Deformer *bend, Vertex *out);

// Chooses the vertices of a part that are likely to move furthest: one for each joint and target.
VertexIndices deformer_choose_probe_vertices(const Primitive *primitive, const Node *node);
