// What the gltf_write*.c files share.
#pragma once

#include "model/glb.h"
#include "model/model.h"

// A .glb that is being written.
typedef struct {
    json_t *json;
    Bytes binary;
} GltfWriter;

// An item that has been added to a top-level list. The reference is borrowed.
static inline json_t *gltf_written_item(const GltfWriter *writer, const char *list_name,
                                        int index) {
    return json_array_get(json_object_get(writer->json, list_name), (size_t)index);
}

// Stores `value_count` numbers as floats, `component_count` (1, 3, 4 or 16) to an element. Returns
// the accessor's index.
int gltf_write_floats(GltfWriter *writer, const double *values, size_t value_count,
                      size_t component_count);
// Stores the primitive's data, and returns a new reference to its JSON.
json_t *gltf_write_primitive(GltfWriter *writer, const Primitive *primitive,
                             const Material *material);
// Adds the texture to the file, and returns a new reference to a texture info for it.
json_t *gltf_write_texture_info(GltfWriter *writer, const MaterialTexture *texture);
void gltf_write_material(GltfWriter *writer, const Material *material);
// Adds the light to the file, and attaches it to a node's JSON.
void gltf_write_light(GltfWriter *writer, json_t *node, const Light *light);
// Gives `object` an extension, and lists that as used. Takes the caller's reference to `value`.
void gltf_adopt_extension(GltfWriter *writer, json_t *object, const char *name, json_t *value);
