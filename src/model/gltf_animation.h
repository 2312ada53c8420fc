// Reads what makes a glTF move: skins, morph targets and animations. Only the glTF reader uses it.
#pragma once

#include "model/glb.h"
#include "model/model.h"

// Adds joint weights and morph targets to a primitive whose vertices have been read. `json` is the
// primitive's.
bool gltf_read_deformers(const Glb *glb, const json_t *json, Primitive *primitive, Report *report);
// Adds skins, morph weights and animations to a model whose meshes and nodes have been read.
// `node_indices` has the model's index for each node of the file, or -1 for one outside the scene.
bool gltf_read_skins_and_animations(const Glb *glb, const int *node_indices, Model *model,
                                    Report *report);
