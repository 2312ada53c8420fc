// Undoes meshopt's and Draco's compression, so that the rest of the reader sees plain accessors.
#include <meshoptimizer.h>

#include "base/memory.h"
#include "model/draco.h"
#include "model/glb.h"

enum { MAX_MESHOPT_STRIDE = 256, MAX_DRACO_COMPONENTS = 4 };

// Makes room in the decompressed data, and points a buffer view's JSON at it. Returns NULL on
// failure. The room is aligned for floats, and is valid until the next call.
static void *allocate_view(Glb *glb, json_t *view, size_t count, size_t item_size, Report *report) {
    if (!glb_charge_memory(glb, count, item_size, report))
        return NULL;
    const size_t offset = glb_add_data(&glb->decompressed, (ByteCursor){0});
    const size_t size = count * item_size;
    uint8_t *room = rt_bytes_extend(&glb->decompressed, size);
    if (!room)
        rt_out_of_memory();
    json_object_update_new(view, json_pack("{si sI sI}", "buffer", 1, "byteOffset",
                                           (json_int_t)offset, "byteLength", (json_int_t)size));
    return room;
}

// ---- meshopt

// The library asserts on a stride or a count that does not suit the mode, so they are checked here.
static bool decode_meshopt_stream(const json_t *extension, void *decoded, size_t count,
                                  size_t stride, ByteCursor data) {
    if (glb_string_equals(extension, "mode", "ATTRIBUTES"))
        return stride % 4 == 0 && stride <= MAX_MESHOPT_STRIDE &&
               meshopt_decodeVertexBuffer(decoded, count, stride, data.data, data.remaining) == 0;
    if (stride != 2 && stride != 4)
        return false;
    if (glb_string_equals(extension, "mode", "TRIANGLES"))
        return count % 3 == 0 &&
               meshopt_decodeIndexBuffer(decoded, count, stride, data.data, data.remaining) == 0;
    return glb_string_equals(extension, "mode", "INDICES") &&
           meshopt_decodeIndexSequence(decoded, count, stride, data.data, data.remaining) == 0;
}

static bool undo_meshopt_filter(const json_t *extension, void *decoded, size_t count,
                                size_t stride) {
    if (glb_string_equals(extension, "filter", "OCTAHEDRAL") && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(decoded, count, stride);
    else if (glb_string_equals(extension, "filter", "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(decoded, count, stride);
    else if (glb_string_equals(extension, "filter", "EXPONENTIAL") && stride % 4 == 0)
        meshopt_decodeFilterExp(decoded, count, stride);
    else
        return !json_object_get(extension, "filter") ||
               glb_string_equals(extension, "filter", "NONE");
    return true;
}

static bool decompress_view(Glb *glb, json_t *view, const json_t *extension, Report *report) {
    ByteCursor buffer = glb->binary;
    rt_cursor_read(&buffer, glb_unsigned(json_object_get(extension, "byteOffset"), 0));
    const ByteCursor data =
        rt_cursor_read(&buffer, glb_unsigned(json_object_get(extension, "byteLength"), SIZE_MAX));
    const size_t count = glb_unsigned(json_object_get(extension, "count"), SIZE_MAX);
    const size_t stride = glb_unsigned(json_object_get(extension, "byteStride"), 0);
    if (data.has_failed || !count || !stride)
        return rt_fail(report, "its meshopt data has no size, or runs past its buffer");
    void *decoded = allocate_view(glb, view, count, stride, report);
    if (!decoded)
        return false;
    if (decode_meshopt_stream(extension, decoded, count, stride, data) &&
        undo_meshopt_filter(extension, decoded, count, stride))
        return true;
    return rt_fail(report,
                   "its meshopt data is damaged, or newer than version %d.%d of meshoptimizer; "
                   "compress the model as EXT_meshopt_compression, or not at all",
                   MESHOPTIMIZER_VERSION / 1000, MESHOPTIMIZER_VERSION % 1000 / 10);
}

// ---- Draco

// Gives an accessor a new buffer view of 32-bit numbers, and returns the room for them, or NULL.
static void *replace_accessor_data(Glb *glb, json_t *accessor, int component_type, size_t count,
                                   size_t component_count, Report *report) {
    json_t *view = json_object();
    const int view_index = glb_adopt_item(glb->json, "bufferViews", view);
    json_object_update_new(accessor, json_pack("{si si si sI sb}", "bufferView", view_index,
                                               "byteOffset", 0, "componentType", component_type,
                                               "count", (json_int_t)count, "normalized", false));
    return allocate_view(glb, view, count, component_count * sizeof(float), report);
}

// What an accessor's integers are divided by: 1 unless it is normalised.
static float normalising_divisor(const json_t *accessor) {
    if (!json_is_true(json_object_get(accessor, "normalized")))
        return 1;
    switch (glb_unsigned(json_object_get(accessor, "componentType"), 0)) {
    case GLTF_BYTE:
        return INT8_MAX;
    case GLTF_UNSIGNED_BYTE:
        return UINT8_MAX;
    case GLTF_SHORT:
        return INT16_MAX;
    case GLTF_UNSIGNED_SHORT:
        return UINT16_MAX;
    default:
        return 1;
    }
}

// Replaces `object[key]`, the index of an accessor, with that of a copy, since primitives may share
// one accessor and yet each have their own data. Returns the copy, or NULL on failure.
static json_t *unshare_accessor(Glb *glb, json_t *object, const char *key, Report *report) {
    const json_t *original = glb_find_item(glb, "accessors", json_object_get(object, key), report);
    if (!original)
        return NULL;
    json_t *copy = json_pack("{sO* sO* sO*}", "type", json_object_get(original, "type"),
                             "componentType", json_object_get(original, "componentType"),
                             "normalized", json_object_get(original, "normalized"));
    json_object_set_new(object, key, json_integer(glb_adopt_item(glb->json, "accessors", copy)));
    return copy;
}

static bool copy_draco_attribute(Glb *glb, const DracoMesh *mesh, json_t *attributes,
                                 const char *name, uint32_t id, Report *report) {
    const size_t count = draco_mesh_vertex_count(mesh);
    const size_t component_count = draco_mesh_component_count(mesh, id);
    if (!component_count || component_count > MAX_DRACO_COMPONENTS)
        return rt_fail(report, "its Draco data has no usable %s", name);
    json_t *accessor = unshare_accessor(glb, attributes, name, report);
    if (!accessor)
        return false;
    const float divisor = normalising_divisor(accessor);
    float *values =
        replace_accessor_data(glb, accessor, GLTF_FLOAT, count, component_count, report);
    if (!values)
        return false;
    draco_mesh_read_attribute(mesh, id, values);
    for (size_t i = 0; i < count * component_count; i++)
        values[i] /= divisor;
    return true;
}

static bool copy_draco_indices(Glb *glb, const DracoMesh *mesh, json_t *primitive, Report *report) {
    const size_t count = draco_mesh_index_count(mesh);
    if (!count)
        return true;
    json_t *accessor = json_pack("{ss}", "type", "SCALAR");
    const int accessor_index = glb_adopt_item(glb->json, "accessors", accessor);
    json_object_update_new(primitive,
                           json_pack("{si si}", "indices", accessor_index, "mode", GLTF_TRIANGLES));
    uint32_t *indices = replace_accessor_data(glb, accessor, GLTF_UNSIGNED_INT, count, 1, report);
    if (indices)
        draco_mesh_read_indices(mesh, indices);
    return indices != NULL;
}

static bool decompress_primitive(Glb *glb, json_t *primitive, const json_t *extension,
                                 Report *report) {
    ByteCursor data;
    size_t stride;
    if (!glb_read_buffer_view(glb, json_object_get(extension, "bufferView"), &data, &stride,
                              report))
        return false;
    char error[DRACO_ERROR_SIZE];
    DracoMesh *mesh = draco_mesh_decode(data.data, data.remaining, error);
    if (!mesh)
        return rt_fail(report, "its Draco data is damaged: %s", error);
    json_t *attributes = json_object_get(primitive, "attributes");
    bool ok = copy_draco_indices(glb, mesh, primitive, report);
    const char *name;
    json_t *id;
    json_object_foreach (json_object_get(extension, "attributes"), name, id) {
        if (ok && json_object_get(attributes, name))
            ok = copy_draco_attribute(glb, mesh, attributes, name,
                                      (uint32_t)glb_unsigned(id, SIZE_MAX), report);
    }
    draco_mesh_destroy(mesh);
    return ok;
}

bool glb_decompress(Glb *glb, Report *report) {
    size_t i, j;
    json_t *view, *mesh, *primitive;
    json_array_foreach (json_object_get(glb->json, "bufferViews"), i, view) {
        const json_t *extension = glb_meshopt_extension(view);
        if (extension && !decompress_view(glb, view, extension, report))
            return rt_fail_in(report, "bufferViews[%zu]", i);
    }
    json_array_foreach (json_object_get(glb->json, "meshes"), i, mesh) {
        json_array_foreach (json_object_get(mesh, "primitives"), j, primitive) {
            const json_t *extension = glb_extension(primitive, GLTF_DRACO_EXTENSION);
            if (extension && !decompress_primitive(glb, primitive, extension, report))
                return rt_fail_in(report, "meshes[%zu].primitives[%zu]", i, j);
        }
    }
    return true;
}
