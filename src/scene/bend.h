// Bending a figure's meshes by their skins and morph targets.
#pragma once

#include "scene/scene.h"

// What bends a part at one moment. All zeroes is empty, and it can be set again and again.
typedef struct {
    const Primitive *primitive;
    ARRAY(Affine) joints; // from the mesh into the space of the part's body
    ARRAY(Affine) normals;
    ARRAY(double) weights; // of the morph targets
} Bend;

// For a part that bends. `placements` are those of the whole scene at `moment`.
void bend_set(Bend *bend, const Scene *scene, const Part *part, const Placement *placements,
              Moment moment);
void bend_free(Bend *bend);
Vec3 bend_position(const Bend *bend, size_t vertex);
// Bends all the primitive's vertices into `out`, and returns their bounds.
Box bend_vertices(const Bend *bend, Vertex *out);

// Chooses the vertices of a part that are likely to move furthest: one for each joint and target.
Probes bend_probes(const Primitive *primitive, const Node *node);
