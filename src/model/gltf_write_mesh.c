// Triangles and lists of numbers, as glTF accessors.
#include "model/gltf_writer.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "vertices are stored as they are held");

static int add_accessor(json_t *json, int view, size_t offset, int component, const char *type,
                        size_t count) {
    return glb_adopt_item(json, "accessors",
                          json_pack("{si sI si ss sI}", "bufferView", view, "byteOffset",
                                    (json_int_t)offset, "componentType", component, "type", type,
                                    "count", (json_int_t)count));
}

int gltf_write_floats(json_t *json, Bytes *binary, const double *values, size_t count,
                      size_t width) {
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    float *floats = rt_alloc(count, sizeof *floats);
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)values[i];
    int view = glb_add_buffer_view(json, binary,
                                   (ByteCursor){(const uint8_t *)floats, count * sizeof *floats});
    free(floats);
    return add_accessor(json, view, 0, GLTF_FLOAT, types[width], count / width);
}

static void set_range(json_t *accessor, Box box) {
    json_object_update_new(accessor, json_pack("{s[fff] s[fff]}", "min", box.min.x, box.min.y,
                                               box.min.z, "max", box.max.x, box.max.y, box.max.z));
}

static int add_strided_view(json_t *json, Bytes *binary, const void *items, size_t count,
                            size_t stride) {
    int view = glb_add_buffer_view(json, binary, (ByteCursor){items, count * stride});
    json_object_set_new(gltf_written_item(json, "bufferViews", view), "byteStride",
                        json_integer((json_int_t)stride));
    return view;
}

static json_t *write_morph(json_t *json, Bytes *binary, const MorphDelta *shifts, size_t count) {
    int view = add_strided_view(json, binary, shifts, count, sizeof(MorphDelta));
    int position =
        add_accessor(json, view, offsetof(MorphDelta, position), GLTF_FLOAT, "VEC3", count);
    Box range = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        Vec3 shift = vec_from_floats(shifts[i].position);
        range = rt_box_union(range, (Box){shift, shift});
    }
    set_range(gltf_written_item(json, "accessors", position), range);
    return json_pack(
        "{si si}", "POSITION", position, "NORMAL",
        add_accessor(json, view, offsetof(MorphDelta, normal), GLTF_FLOAT, "VEC3", count));
}

// Pulls go in sets of four, with weights that add up to 1.
static void write_pulls(json_t *json, Bytes *binary, const Primitive *primitive,
                        json_t *attributes) {
    size_t count = primitive->vertices.count, each = primitive->joints_per_vertex;
    uint16_t *joints = rt_alloc(4 * count, sizeof *joints);
    double *weights = rt_alloc(4 * count, sizeof *weights);
    for (size_t set = 0; set < each / 4; set++) {
        for (size_t vertex = 0; vertex < count; vertex++) {
            const JointWeight *pulls = primitive->joint_weights + vertex * each;
            double total = 1e-30;
            for (size_t i = 0; i < each; i++)
                total += pulls[i].weight;
            for (size_t i = 0; i < 4; i++) {
                joints[4 * vertex + i] = (uint16_t)pulls[4 * set + i].joint;
                weights[4 * vertex + i] = pulls[4 * set + i].weight / total;
            }
        }
        char key[32];
        int view = glb_add_buffer_view(json, binary,
                                       (ByteCursor){(uint8_t *)joints, 4 * count * sizeof *joints});
        snprintf(key, sizeof key, "JOINTS_%zu", set);
        json_object_set_new(
            attributes, key,
            json_integer(add_accessor(json, view, 0, GLTF_UNSIGNED_SHORT, "VEC4", count)));
        snprintf(key, sizeof key, "WEIGHTS_%zu", set);
        json_object_set_new(attributes, key,
                            json_integer(gltf_write_floats(json, binary, weights, 4 * count, 4)));
    }
    free(joints);
    free(weights);
}

static json_t *write_primitive(json_t *json, Bytes *binary, const Primitive *primitive,
                               const Material *material) {
    size_t count = primitive->vertices.count;
    int view = add_strided_view(json, binary, primitive->vertices.items, count, sizeof(Vertex));
    int position = add_accessor(json, view, offsetof(Vertex, position), GLTF_FLOAT, "VEC3", count);
    int normal = add_accessor(json, view, offsetof(Vertex, normal), GLTF_FLOAT, "VEC3", count);
    int uv = add_accessor(json, view, offsetof(Vertex, uv), GLTF_FLOAT, "VEC2", count);
    int color = add_accessor(json, view, offsetof(Vertex, color), GLTF_FLOAT, "VEC4", count);
    set_range(gltf_written_item(json, "accessors", position), primitive->bounds);
    json_t *attributes = json_pack("{si si si si}", "POSITION", position, "NORMAL", normal,
                                   "TEXCOORD_0", uv, "COLOR_0", color);
    bool has_second = false;
    for (TextureSlot kind = 0; kind < TEXTURE_SLOT_COUNT; kind++)
        has_second |= material->textures[kind].uses_second_uv;
    if (has_second)
        json_object_set_new(attributes, "TEXCOORD_1",
                            json_integer(add_accessor(json, view, offsetof(Vertex, second_uv),
                                                      GLTF_FLOAT, "VEC2", count)));
    write_pulls(json, binary, primitive, attributes);
    view = glb_add_buffer_view(json, binary,
                               (ByteCursor){(const uint8_t *)primitive->indices.items,
                                            primitive->indices.count * sizeof(uint32_t)});
    json_t *out = json_pack(
        "{so si si}", "attributes", attributes, "material", primitive->material, "indices",
        add_accessor(json, view, 0, GLTF_UNSIGNED_INT, "SCALAR", primitive->indices.count));
    for (size_t morph = 0; morph < primitive->morph_target_count; morph++)
        glb_adopt_item(out, "targets",
                       write_morph(json, binary, primitive->morph_deltas + morph * count, count));
    return out;
}

json_t *gltf_write_primitive(json_t *json, Bytes *binary, const Primitive *primitive,
                             const Material *material) {
    if (!primitive->lacks_normals)
        return write_primitive(json, binary, primitive, material);
    size_t count = primitive_draw_vertex_count(primitive);
    Primitive flat = {.vertices = {.items = rt_alloc(count, sizeof(Vertex)), .count = count},
                      .material = primitive->material,
                      .bounds = primitive->bounds};
    primitive_copy_draw_vertices(primitive, 0, count, flat.vertices.items);
    for (size_t i = 0; i < count; i++)
        PUSH(flat.indices, (uint32_t)i);
    json_t *written = write_primitive(json, binary, &flat, material);
    primitive_free(&flat);
    return written;
}
