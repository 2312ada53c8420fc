// Staged shading (model/stages.h) in a glTF material's extras. docs/models.md describes the keys.
#pragma once

#include "model/gltf_writer.h"
#include "model/stages.h"

#define GLTF_STAGES_PATH "extras.retake_stages"

// `json` is the value at GLTF_STAGES_PATH, and `image_indices` is as for gltf_read_material. The
// model owns the result, which is NULL on failure.
const StagedShading *gltf_read_stages(const Glb *glb, json_t *json, int *image_indices,
                                      Model *model, Report *report);
// Returns a new reference.
json_t *gltf_write_stages(GltfWriter *writer, const StagedShading *shading);
