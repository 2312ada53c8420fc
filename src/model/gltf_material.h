// Reads a glTF's materials. Only the glTF reader uses it.
#pragma once

#include "model/glb.h"
#include "model/model.h"

// Which texture coordinates a texture uses, and their KHR_texture_transform. The reader bakes the
// transform into the vertices.
typedef struct {
    size_t uv_set; // the n of TEXCOORD_n
    double offset[2], scale[2];
    double rotation_radians;
} UvMapping;

// The distinct mappings of a material's textures: one for each set of a vertex's texture
// coordinates. A texture that needs a further mapping is drawn with the first.
typedef struct {
    UvMapping items[UV_SET_COUNT];
    size_t count;
} UvMappings;

// Adds a material and its images to the model. A NULL `json` gives the default material.
// `image_indices` has the model's index for each image of the file, or -1 until that is added.
bool gltf_read_material(const Glb *glb, const json_t *json, int *image_indices, Model *model,
                        UvMappings *uv_mappings, Report *report);
// Adds the image that a texture info refers to, in the same way.
bool gltf_read_texture(const Glb *glb, const json_t *texture_info, int *image_indices, Model *model,
                       MaterialTexture *texture, Report *report);
bool gltf_has_too_many_uv_mappings(const json_t *material);
void uv_mapping_apply(const UvMapping *mapping, float uv[2]);
