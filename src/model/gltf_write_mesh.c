// Writes primitives and arrays of numbers as glTF accessors.
#include <assert.h>

#include "model/gltf_writer.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "arrays are copied from memory into the file, and glTF is little-endian");

static int add_buffer_view(GltfWriter *writer, const void *items, size_t count, size_t item_size) {
    ByteCursor data = {.data = items, .remaining = count * item_size};
    return glb_add_buffer_view(writer->json, &writer->binary, data);
}

// For an array of structs, whose members each get an accessor.
static int add_interleaved_view(GltfWriter *writer, const void *items, size_t count,
                                size_t item_size) {
    int view = add_buffer_view(writer, items, count, item_size);
    json_object_set_new(gltf_written_item(writer, "bufferViews", view), "byteStride",
                        json_integer((json_int_t)item_size));
    return view;
}

static int add_accessor(GltfWriter *writer, int view, size_t byte_offset, int component_type,
                        const char *type, size_t count) {
    json_t *json =
        json_pack("{si sI si ss sI}", "bufferView", view, "byteOffset", (json_int_t)byte_offset,
                  "componentType", component_type, "type", type, "count", (json_int_t)count);
    return glb_adopt_item(writer->json, "accessors", json);
}

// glTF requires an accessor of positions to have a "min" and a "max".
static void set_accessor_bounds(GltfWriter *writer, int accessor, Box box) {
    json_object_update_new(gltf_written_item(writer, "accessors", accessor),
                           json_pack("{s[fff] s[fff]}", "min", box.min.x, box.min.y, box.min.z,
                                     "max", box.max.x, box.max.y, box.max.z));
}

int gltf_write_floats(GltfWriter *writer, const double *values, size_t value_count,
                      size_t component_count) {
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    assert(component_count < COUNT_OF(types) && types[component_count]);
    float *floats = rt_alloc(value_count, sizeof *floats);
    for (size_t i = 0; i < value_count; i++)
        floats[i] = (float)values[i];
    int view = add_buffer_view(writer, floats, value_count, sizeof *floats);
    free(floats);
    return add_accessor(writer, view, 0, GLTF_FLOAT, types[component_count],
                        value_count / component_count);
}

// Returns a new reference to the target's JSON.
static json_t *write_morph_target(GltfWriter *writer, const MorphDelta *deltas, size_t count) {
    int view = add_interleaved_view(writer, deltas, count, sizeof(MorphDelta));
    int position =
        add_accessor(writer, view, offsetof(MorphDelta, position), GLTF_FLOAT, "VEC3", count);
    int normal =
        add_accessor(writer, view, offsetof(MorphDelta, normal), GLTF_FLOAT, "VEC3", count);
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        Vec3 delta = vec_from_floats(deltas[i].position);
        bounds = rt_box_union(bounds, (Box){delta, delta});
    }
    set_accessor_bounds(writer, position, bounds);
    return json_pack("{si si}", "POSITION", position, "NORMAL", normal);
}

static void set_numbered_attribute(json_t *attributes, const char *prefix, size_t set,
                                   int accessor) {
    char name[32];
    snprintf(name, sizeof name, "%s_%zu", prefix, set);
    json_object_set_new(attributes, name, json_integer(accessor));
}

// Writes JOINTS_n and WEIGHTS_n, scaled so that a vertex's weights over all sets add up to 1.
static void write_joint_set(GltfWriter *writer, const Primitive *primitive, size_t set,
                            json_t *attributes) {
    size_t vertex_count = primitive->vertices.count;
    size_t value_count = GLTF_JOINTS_PER_SET * vertex_count;
    uint16_t *joints = rt_alloc(value_count, sizeof *joints);
    double *weights = rt_alloc(value_count, sizeof *weights);
    for (size_t vertex = 0; vertex < vertex_count; vertex++) {
        const JointWeight *influences =
            primitive->joint_weights + vertex * primitive->joints_per_vertex;
        double total_weight = 1e-30; // never zero, since it divides
        for (size_t i = 0; i < primitive->joints_per_vertex; i++)
            total_weight += influences[i].weight;
        for (size_t i = 0; i < GLTF_JOINTS_PER_SET; i++) {
            JointWeight influence = influences[GLTF_JOINTS_PER_SET * set + i];
            joints[GLTF_JOINTS_PER_SET * vertex + i] = (uint16_t)influence.joint;
            weights[GLTF_JOINTS_PER_SET * vertex + i] = influence.weight / total_weight;
        }
    }
    int view = add_buffer_view(writer, joints, value_count, sizeof *joints);
    int joints_accessor = add_accessor(writer, view, 0, GLTF_UNSIGNED_SHORT, "VEC4", vertex_count);
    int weights_accessor = gltf_write_floats(writer, weights, value_count, GLTF_JOINTS_PER_SET);
    set_numbered_attribute(attributes, "JOINTS", set, joints_accessor);
    set_numbered_attribute(attributes, "WEIGHTS", set, weights_accessor);
    free(joints);
    free(weights);
}

static void write_rare_attributes(GltfWriter *writer, const Primitive *primitive,
                                  json_t *attributes) {
    size_t count = primitive->vertices.count;
    int view =
        add_interleaved_view(writer, primitive->rare_attributes, count, sizeof(RareAttributes));
    int third_uv =
        add_accessor(writer, view, offsetof(RareAttributes, third_uv), GLTF_FLOAT, "VEC2", count);
    json_object_set_new(attributes, "TEXCOORD_2", json_integer(third_uv));
    if (!primitive->has_tangents)
        return;
    int tangent =
        add_accessor(writer, view, offsetof(RareAttributes, tangent), GLTF_FLOAT, "VEC4", count);
    json_object_set_new(attributes, "TANGENT", json_integer(tangent));
}

// Returns a new reference to the primitive's "attributes".
static json_t *write_attributes(GltfWriter *writer, const Primitive *primitive,
                                const Material *material) {
    size_t count = primitive->vertices.count;
    int view = add_interleaved_view(writer, primitive->vertices.items, count, sizeof(Vertex));
    int position =
        add_accessor(writer, view, offsetof(Vertex, position), GLTF_FLOAT, "VEC3", count);
    int normal = add_accessor(writer, view, offsetof(Vertex, normal), GLTF_FLOAT, "VEC3", count);
    int uv = add_accessor(writer, view, offsetof(Vertex, uv), GLTF_FLOAT, "VEC2", count);
    int color = add_accessor(writer, view, offsetof(Vertex, color), GLTF_FLOAT, "VEC4", count);
    set_accessor_bounds(
        writer, position,
        primitive_compute_bounds(primitive, primitive->vertices.items, sizeof(Vertex)));
    json_t *attributes = json_pack("{si si si si}", "POSITION", position, "NORMAL", normal,
                                   "TEXCOORD_0", uv, "COLOR_0", color);
    if (primitive->rare_attributes)
        write_rare_attributes(writer, primitive, attributes);
    if (material_uv_set_count(material) > 1 || primitive->rare_attributes) {
        int second_uv =
            add_accessor(writer, view, offsetof(Vertex, second_uv), GLTF_FLOAT, "VEC2", count);
        json_object_set_new(attributes, "TEXCOORD_1", json_integer(second_uv));
    }
    for (size_t set = 0; set < primitive->joints_per_vertex / GLTF_JOINTS_PER_SET; set++)
        write_joint_set(writer, primitive, set, attributes);
    return attributes;
}

// Returns the accessor's index.
static int write_indices(GltfWriter *writer, const Primitive *primitive) {
    const size_t corner_count = topology_corner_count(primitive->topology);
    uint32_t *indices = rt_alloc(primitive->indices.count, sizeof *indices);
    size_t count = 0;
    for (size_t i = 0; i < primitive->indices.count; i++) {
        if (i % 3 < corner_count)
            indices[count++] = primitive->indices.items[i];
    }
    int view = add_buffer_view(writer, indices, count, sizeof *indices);
    free(indices);
    return add_accessor(writer, view, 0, GLTF_UNSIGNED_INT, "SCALAR", count);
}

static json_t *write_primitive_with_normals(GltfWriter *writer, const Primitive *primitive,
                                            const Material *material) {
    json_t *attributes = write_attributes(writer, primitive, material);
    json_t *json = json_pack("{so si si}", "attributes", attributes, "material",
                             primitive->material, "indices", write_indices(writer, primitive));
    if (primitive->topology != TOPOLOGY_TRIANGLES) {
        int mode = primitive->topology == TOPOLOGY_LINES ? GLTF_LINES : GLTF_POINTS;
        json_object_set_new(json, "mode", json_integer(mode));
        json_object_del(attributes, "NORMAL"); // they are drawn unlit, and may have none
    }
    size_t vertex_count = primitive->vertices.count;
    for (size_t target = 0; target < primitive->morph_target_count; target++) {
        const MorphDelta *deltas = primitive->morph_deltas + target * vertex_count;
        glb_adopt_item(json, "targets", write_morph_target(writer, deltas, vertex_count));
    }
    return json;
}

json_t *gltf_write_primitive(GltfWriter *writer, const Primitive *primitive,
                             const Material *material) {
    if (!primitive->lacks_normals)
        return write_primitive_with_normals(writer, primitive, material);
    size_t count = primitive_draw_vertex_count(primitive);
    Primitive flat = {.vertices = {.items = rt_alloc(count, sizeof(Vertex)), .count = count},
                      .material = primitive->material,
                      .bounds = primitive->bounds};
    primitive_copy_draw_vertices(primitive, 0, count, flat.vertices.items);
    for (size_t i = 0; i < count; i++)
        PUSH(flat.indices, (uint32_t)i);
    json_t *json = write_primitive_with_normals(writer, &flat, material);
    primitive_free(&flat);
    return json;
}
