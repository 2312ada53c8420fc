// The glTF container, and checked access to what is in it. Shared by the gltf_*.c files.
#pragma once

#include <jansson.h>

#include "base/bytes.h"
#include "base/geometry.h"
#include "base/report.h"

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT,
    GLTF_NEAREST = 9728,
    GLTF_REPEAT = 10497,
    GLTF_CLAMP_TO_EDGE = 33071,
    GLTF_MIRRORED_REPEAT = 33648,
};

#define GLTF_POINTER_EXTENSION "KHR_animation_pointer"
#define GLTF_FOV_POINTER_FORMAT "/cameras/%zu/perspective/yfov"

typedef struct {
    json_t *json;
    ByteCursor binary;
    size_t *memory_budget; // bytes that reading it may still take. The caller sets this
} Glb;

// Accepts a .glb, or the JSON of a .gltf. Release `glb->json` with json_decref.
bool glb_parse(ByteCursor file, Glb *glb, Report *report);
// A little text can have one accessor, or one that stores nothing, unpacked any number of times.
size_t glb_memory_budget(size_t file_size);
bool glb_charge_memory(const Glb *glb, size_t count, size_t size_each, Report *report);
// Writes a .glb whose only buffer is `binary`.
void glb_assemble(json_t *json, const Bytes *binary, Bytes *file);
// Appends to one of the top-level lists, creating it if need be. Takes the caller's reference.
int glb_adopt_item(json_t *json, const char *list, json_t *item);
// Appends data at an aligned offset, and returns that.
size_t glb_add_data(Bytes *binary, ByteCursor data);
// The same, with a buffer view for it, whose number it returns.
int glb_add_buffer_view(json_t *json, Bytes *binary, ByteCursor data);

// A whole number of at least 0: `otherwise` if `value` is absent, and SIZE_MAX if it is no such
// number, which then fails any check of range.
size_t glb_unsigned(const json_t *value, size_t otherwise);
double glb_number(const json_t *object, const char *key, double otherwise);
bool glb_string_equals(const json_t *object, const char *key, const char *text);
static inline const json_t *glb_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

// The item of a top-level list that `number` refers to.
json_t *glb_find_item(const Glb *glb, const char *list, const json_t *number, Report *report);
bool glb_read_buffer_view(const Glb *glb, const json_t *number, ByteCursor *data, size_t *stride,
                          Report *report);

static inline Affine glb_affine_from_matrix(const double numbers[16]) {
    return (Affine){vec_load(numbers), vec_load(numbers + 4), vec_load(numbers + 8),
                    vec_load(numbers + 12)};
}

typedef struct {
    double *values; // count x components, normalised where the accessor says so; for free()
    size_t element_count, component_count;
} GltfAccessor;

bool glb_read_accessor(const Glb *glb, const json_t *number, GltfAccessor *accessor,
                       Report *report);

// For an accessor that is too large to hold as doubles. The first checks it and leaves `values`
// NULL. The second, to be called once after that, visits each element that the file stores, and a
// sparse one again with the value that replaces it.
bool glb_read_accessor_shape(const Glb *glb, const json_t *number, GltfAccessor *shape,
                             Report *report);
typedef void ElementVisitor(void *user, size_t index, const double *values, size_t components);
bool glb_visit_accessor(const Glb *glb, const json_t *number, ElementVisitor *visit, void *user,
                        Report *report);
