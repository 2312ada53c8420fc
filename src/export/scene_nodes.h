// Adds a replay's scene, as it is at rest, to a model that is to be written as glTF.
#pragma once

#include "scene/scene.h"

// The node of a mesh part that has morph targets.
typedef struct {
    const MeshPart *part;
    int node;
    size_t morph_target_count;
} MorphedNode;

// Where a scene is in the model.
typedef struct {
    int first_body_node; // the level's. The nodes of the other bodies follow it in order
    ARRAY(MorphedNode) morphed_nodes;
} SceneNodes;

// The bodies' nodes get the identity transform. The default stage is left out unless
// `includes_stage`. The caller frees the items of the result's `morphed_nodes`.
//
// The model borrows the scene's primitives and images, so release it with scene_nodes_free_model.
SceneNodes scene_nodes_add(Model *model, const Scene *scene, bool includes_stage);
// Frees a model, all of whose primitives and images are borrowed.
void scene_nodes_free_model(Model *model);
