// A glTF's materials, for gltf_read.c.
#pragma once

#include "model/glb.h"
#include "model/model.h"

// Where a picture lies on a mesh. It is baked into the vertices.
typedef struct {
    size_t uv_set;
    double offset[2], scale[2], rotation;
} UvMapping;

// For a vertex's `uv` and `second_uv`. A map that lies in a third way gets the first.
typedef struct {
    UvMapping items[2];
    size_t count;
} UvMappings;

// Adds the material, and its pictures, to the model. A NULL `json` gives the default material.
// `images` holds the model's number plus one for each of the file's pictures that it already has.
bool gltf_read_material(const Glb *glb, const json_t *json, int *images, Model *model,
                        UvMappings *mappings, Report *report);
void uv_mapping_apply(const UvMapping *mapping, float uv[2]);
bool gltf_has_third_uv_mapping(const json_t *json); // of a material
