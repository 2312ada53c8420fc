// Reads the primitives of a glTF's meshes. Only the glTF reader uses it.
#pragma once

#include "model/gltf_material.h"

typedef struct {
    const Glb *glb;
    const json_t *json;            // the primitive's
    int material;                  // an index into the model's materials
    const UvMappings *uv_mappings; // that material's
    bool has_normal_map;
    // Everything is checked, but only the counts, bounds, joint weights and morph targets are kept.
    bool is_metadata_only;
} PrimitiveSource;

// Adds the primitive to the model's latest mesh.
bool gltf_read_primitive(const PrimitiveSource *source, Model *model, Report *report);
