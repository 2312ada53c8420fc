// Reads EXT_mesh_gpu_instancing. Only the glTF reader uses it.
#pragma once

#include "model/glb.h"
#include "model/model.h"

// If the node's JSON lists instances, moves its mesh to a new child node for each of them.
bool gltf_add_instances(const Glb *glb, const json_t *json, int node, Model *model, Report *report);
