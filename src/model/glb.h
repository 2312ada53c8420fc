// The binary glTF container (.glb), and range-checked access to its JSON and its data. The gltf_*.c
// files share it. A parameter named `index` is the JSON value that refers to an item of the file.
#pragma once

#include <jansson.h>

#include "base/bytes.h"
#include "base/geometry.h"
#include "base/report.h"

// The OpenGL constants that glTF uses for component types, filters and wrap modes.
enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_NEAREST = 9728,
    GLTF_REPEAT = 10497,
    GLTF_CLAMP_TO_EDGE = 33071,
    GLTF_MIRRORED_REPEAT = 33648,
};

// The values of a primitive's "mode".
enum {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN,
};

enum { GLTF_JOINTS_PER_SET = 4 }; // in each pair of attributes JOINTS_n and WEIGHTS_n

#define GLTF_LIGHTS_EXTENSION "KHR_lights_punctual"
#define GLTF_DRACO_EXTENSION "KHR_draco_mesh_compression"
#define GLTF_INSTANCING_EXTENSION "EXT_mesh_gpu_instancing"
#define GLTF_POINTER_EXTENSION "KHR_animation_pointer"
#define GLTF_FOV_POINTER_FORMAT "/cameras/%d/perspective/yfov"

typedef struct {
    json_t *json;
    ByteCursor binary;     // the binary chunk, borrowed from the file's bytes
    Bytes decompressed;    // what glb_decompress has decoded: buffer 1, as it were
    size_t *memory_budget; // bytes that reading may still allocate; the caller sets this pointer
} Glb;

// Accepts a .glb, or the JSON of a .gltf. `file` must outlive `glb`.
bool glb_parse(ByteCursor file, Glb *glb, Report *report);
void glb_free(Glb *glb);

// How many bytes a file of this size may unpack to. There is a limit because a few bytes of JSON
// can refer to one accessor many times, or declare a huge one that stores nothing.
size_t glb_memory_budget(size_t file_size);
// Takes `count` items of `item_size` bytes from the budget, or fails if they exceed it.
bool glb_charge_memory(const Glb *glb, size_t count, size_t item_size, Report *report);

// Appends to `file` a .glb whose only buffer is `binary`, and declares that buffer in `json`.
void glb_assemble(json_t *json, const Bytes *binary, Bytes *file);
// Appends `item` to the array `object[list_name]`, which it creates if need be. Takes the caller's
// reference, and returns the item's index.
int glb_adopt_item(json_t *object, const char *list_name, json_t *item);
// Appends data at an offset that is a multiple of four, and returns that offset.
size_t glb_add_data(Bytes *binary, ByteCursor data);
// Appends data and a buffer view of it, and returns the view's index.
int glb_add_buffer_view(json_t *json, Bytes *binary, ByteCursor data);

// A whole number of at least 0. Gives `fallback` if `value` is NULL, and SIZE_MAX, which fails any
// check of range, if it is anything else.
size_t glb_unsigned(const json_t *value, size_t fallback);
double glb_number(const json_t *object, const char *key, double fallback);
bool glb_string_equals(const json_t *object, const char *key, const char *text);

// NULL if the object does not use the extension.
static inline const json_t *glb_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

// The buffer view's meshopt extension, under either of its names, or NULL.
static inline json_t *glb_meshopt_extension(const json_t *view) {
    const json_t *extensions = json_object_get(view, "extensions");
    json_t *extension = json_object_get(extensions, "EXT_meshopt_compression");
    return extension ? extension : json_object_get(extensions, "KHR_meshopt_compression");
}

// Decodes the buffer views that meshopt compresses and the primitives that Draco does, and changes
// the JSON to refer to the results. Data that was read before is no longer valid.
bool glb_decompress(Glb *glb, Report *report);

// An item of a top-level list, such as "meshes". The reference is borrowed; NULL on failure.
json_t *glb_find_item(const Glb *glb, const char *list_name, const json_t *index, Report *report);
// `data` points into the binary chunk, or the decompressed data. `stride` is in bytes, and 0 if the
// view gives none.
bool glb_read_buffer_view(const Glb *glb, const json_t *index, ByteCursor *data, size_t *stride,
                          Report *report);

// `matrix` is column-major.
static inline Affine glb_affine_from_matrix(const double matrix[16]) {
    return (Affine){.x = vec_load(matrix),
                    .y = vec_load(matrix + 4),
                    .z = vec_load(matrix + 8),
                    .origin = vec_load(matrix + 12)};
}

// The contents of an accessor, which is glTF's typed array.
typedef struct {
    double *values; // element after element, normalised if the accessor says so; for free()
    size_t element_count;
    size_t component_count; // of each element
} GltfAccessor;

bool glb_read_accessor(const Glb *glb, const json_t *index, GltfAccessor *accessor, Report *report);

// An accessor that is too large to hold as doubles is read in two steps. The first checks it, fills
// in its counts, and leaves `values` NULL.
bool glb_read_accessor_shape(const Glb *glb, const json_t *index, GltfAccessor *shape,
                             Report *report);
typedef void ElementVisitor(void *user, size_t element_index, const double *components,
                            size_t component_count);
// The second step visits each element that the file stores. An element that has a sparse
// replacement is visited again with that.
bool glb_visit_accessor(const Glb *glb, const json_t *index, ElementVisitor *visit, void *user,
                        Report *report);
