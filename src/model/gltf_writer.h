// What the gltf_write*.c files share.
#pragma once

#include "model/glb.h"
#include "model/model.h"

static inline json_t *gltf_written_item(json_t *json, const char *list, int number) {
    return json_array_get(json_object_get(json, list), (size_t)number);
}

int gltf_write_floats(json_t *json, Bytes *binary, const double *values, size_t count,
                      size_t width);
json_t *gltf_write_primitive(json_t *json, Bytes *binary, const Primitive *primitive,
                             const Material *material);
void gltf_write_material(json_t *json, const Material *material);
void gltf_write_light(json_t *json, json_t *node, const Light *light);
// Gives `object` an extension, and lists that as used. Takes the caller's reference to `value`.
void gltf_adopt_extension(json_t *json, json_t *object, const char *name, json_t *value);
