// A glTF's primitives, for gltf_read.c.
#pragma once

#include "model/gltf_material.h"

typedef struct {
    const Glb *glb;
    const json_t *json; // of the primitive
    int material;
    const UvMappings *uv_mappings; // of that material
    // Checks everything, but keeps only the counts, bounds and deformers.
    bool is_metadata_only;
} PrimitiveSource;

// Adds it to the model's latest mesh. Points and lines, which have no surface, are passed over.
bool gltf_read_primitive(const PrimitiveSource *source, Model *model, Report *report);
bool gltf_is_triangles(const json_t *primitive);
