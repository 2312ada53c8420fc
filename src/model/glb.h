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
    GLTF_CLAMP = 33071,
    GLTF_MIRROR = 33648,
};

#define GLTF_POINTER "KHR_animation_pointer"
#define GLTF_FOV_POINTER "/cameras/%zu/perspective/yfov"

typedef struct {
    json_t *json;
    Cursor binary;
    size_t *allowance; // bytes that reading it may still take. The caller sets this
} Glb;

// Accepts a .glb, or the JSON of a .gltf. Release `glb->json` with json_decref.
bool glb_parse(Cursor file, Glb *glb, Report *report);
// A little text can have one accessor, or one that stores nothing, unpacked any number of times.
size_t glb_allowance(size_t file_size);
bool glb_spend(const Glb *glb, size_t count, size_t size_each, Report *report);
// Writes a .glb whose only buffer is `binary`.
void glb_assemble(json_t *json, const Bytes *binary, Bytes *file);
// Appends to one of the top-level lists, creating it if need be. Takes the caller's reference.
int glb_append(json_t *json, const char *list, json_t *item);
// Appends data at an aligned offset, and returns that.
size_t glb_add_data(Bytes *binary, Cursor data);
// The same, with a buffer view for it, whose number it returns.
int glb_add_view(json_t *json, Bytes *binary, Cursor data);

// A whole number of at least 0: `otherwise` if `value` is absent, and SIZE_MAX if it is no such
// number, which then fails any check of range.
size_t glb_size(const json_t *value, size_t otherwise);
double glb_number(const json_t *object, const char *key, double otherwise);
bool glb_text_is(const json_t *object, const char *key, const char *text);
static inline const json_t *glb_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

// The item of a top-level list that `number` refers to.
json_t *glb_item(const Glb *glb, const char *list, const json_t *number, Report *report);
bool glb_view(const Glb *glb, const json_t *number, Cursor *data, size_t *stride, Report *report);

static inline Affine glb_matrix(const double numbers[16]) {
    return (Affine){vec_load(numbers), vec_load(numbers + 4), vec_load(numbers + 8),
                    vec_load(numbers + 12)};
}

typedef struct {
    double *values; // count x components, normalised where the accessor says so; for free()
    size_t count, components;
} Accessor;

bool glb_accessor(const Glb *glb, const json_t *number, Accessor *accessor, Report *report);

// For an accessor that is too large to hold as doubles. The first checks it and leaves `values`
// NULL. The second, to be called once after that, visits each element that the file stores, and a
// sparse one again with the value that replaces it.
bool glb_accessor_shape(const Glb *glb, const json_t *number, Accessor *shape, Report *report);
typedef void ElementVisitor(void *user, size_t index, const double *values, size_t components);
bool glb_accessor_visit(const Glb *glb, const json_t *number, ElementVisitor *visit, void *user,
                        Report *report);
