// Skinning and morphing of a mesh part, on the CPU.
#pragma once

#include <cglm/types.h>

#include "scene/scene.h"

// One joint's matrices in floats, from the mesh's space into that of the part's body.
// They are columns, and not cglm's mat4, which may need more alignment than the heap gives.
typedef struct {
    vec4 for_positions[4], for_normals[4];
} SkinningMatrices;

// The pose of one part at one time. All zeroes is empty, and it can be posed again and again.
typedef struct {
    const Primitive *primitive;
    ARRAY(double) morph_weights;
    ARRAY(size_t) active_targets; // those whose weights are not 0, which may be few of hundreds
    ARRAY(Affine) joint_matrices; // from the mesh's space into that of the part's body
    ARRAY(SkinningMatrices) skinning_matrices; // the same, for deformer_deform_vertices
} Deformer;

// For a part that is deformed. `placements` are those of the scene's bodies at `time`.
void deformer_set_pose(Deformer *deformer, const Scene *scene, const MeshPart *part,
                       const Placement *placements, SampleTime time);
void deformer_free(Deformer *deformer);

// The next three give their results in the space of the part's body.

// Deforms all the primitive's vertices into `out`, and returns their bounds. It works in floats,
// which is fast, and enough for drawing.
Box deformer_deform_vertices(const Deformer *deformer, Vertex *out);
// These two work in doubles, since cameras depend on them.
Vec3 deformer_vertex_position(const Deformer *deformer, size_t vertex);
Box deformer_compute_bounds(const Deformer *deformer);

// For each morph target and each joint, the vertex that it is likely to move furthest. The motion
// of these few *probe vertices* stands for that of the whole mesh. The caller frees the array.
VertexIndices deformer_choose_probe_vertices(const Primitive *primitive, const Node *node);
