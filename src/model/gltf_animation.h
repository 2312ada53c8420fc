// The parts of a glTF that make it move: skins, morph targets and clips. For gltf_read.c.
#pragma once

#include "model/glb.h"
#include "model/model.h"

// Adds the joints' pulls and the morph targets to a primitive that has its vertices.
bool gltf_read_deformers(const Glb *glb, const json_t *json, Primitive *primitive, Report *report);
// For a model that has its meshes and nodes. `nodes` has the model's number for each of the file's,
// or -1 for one outside the scene.
bool gltf_read_skins_and_animations(const Glb *glb, const int *nodes, Model *model, Report *report);
