// A Model as a packed glTF.
#include "base/json.h"
#include "model/glb.h"
#include "model/gltf.h"
#include "model/image.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "vertices are stored as they are held");

static int add_accessor(json_t *json, int view, size_t offset, int component, const char *type,
                        size_t count) {
    return glb_append(json, "accessors",
                      json_pack("{si sI si ss sI}", "bufferView", view, "byteOffset",
                                (json_int_t)offset, "componentType", component, "type", type,
                                "count", (json_int_t)count));
}

static json_t *item_of(json_t *json, const char *list, int number) {
    return json_array_get(json_object_get(json, list), (size_t)number);
}

static json_t *write_primitive(json_t *json, Bytes *binary, const Primitive *primitive) {
    size_t count = primitive->vertices.count;
    int view = glb_add_view(
        json, binary, (Cursor){(const uint8_t *)primitive->vertices.items, count * sizeof(Vertex)});
    json_object_set_new(item_of(json, "bufferViews", view), "byteStride",
                        json_integer(sizeof(Vertex)));
    int position = add_accessor(json, view, offsetof(Vertex, position), GLTF_FLOAT, "VEC3", count);
    int normal = add_accessor(json, view, offsetof(Vertex, normal), GLTF_FLOAT, "VEC3", count);
    int uv = add_accessor(json, view, offsetof(Vertex, uv), GLTF_FLOAT, "VEC2", count);
    int color = add_accessor(json, view, offsetof(Vertex, color), GLTF_FLOAT, "VEC4", count);
    Vec3 low = primitive->bounds.low, high = primitive->bounds.high;
    json_object_update_new(
        item_of(json, "accessors", position),
        json_pack("{s[fff] s[fff]}", "min", low.x, low.y, low.z, "max", high.x, high.y, high.z));
    count = primitive->indices.count;
    view =
        glb_add_view(json, binary,
                     (Cursor){(const uint8_t *)primitive->indices.items, count * sizeof(uint32_t)});
    return json_pack("{s{si si si si} si si}", "attributes", "POSITION", position, "NORMAL", normal,
                     "TEXCOORD_0", uv, "COLOR_0", color, "material", primitive->material, "indices",
                     add_accessor(json, view, 0, GLTF_UNSIGNED_INT, "SCALAR", count));
}

static int write_texture(json_t *json, const Material *material) {
    static const int wraps[] = {
        [WRAP_REPEAT] = GLTF_REPEAT, [WRAP_CLAMP] = GLTF_CLAMP, [WRAP_MIRROR] = GLTF_MIRROR};
    json_t *sampler =
        json_pack("{si si}", "wrapS", wraps[material->wrap[0]], "wrapT", wraps[material->wrap[1]]);
    if (material->pixelated)
        json_object_set_new(sampler, "magFilter", json_integer(GLTF_NEAREST));
    return glb_append(json, "textures",
                      json_pack("{si si}", "source", material->image, "sampler",
                                glb_append(json, "samplers", sampler)));
}

static void write_material(json_t *json, const Material *material) {
    static const char *const modes[] = {[ALPHA_OPAQUE] = "OPAQUE",
                                        [ALPHA_CUTOUT] = "MASK",
                                        [ALPHA_BLEND] = "BLEND",
                                        [ALPHA_ADD] = "BLEND"};
    Vec3 color = material->color;
    json_t *out =
        json_pack("{s{s[ffff] si} ss sb}", "pbrMetallicRoughness", "baseColorFactor", color.x,
                  color.y, color.z, material->opacity, "metallicFactor", 0, "alphaMode",
                  modes[material->alpha], "doubleSided", material->two_sided);
    if (material->image >= 0)
        rt_json_set_path(out, "pbrMetallicRoughness.baseColorTexture.index",
                         json_integer(write_texture(json, material)));
    if (material->alpha == ALPHA_CUTOUT)
        json_object_set_new(out, "alphaCutoff", json_real(material->cutoff));
    if (material->alpha == ALPHA_ADD)
        rt_json_set_path(out, "extras.retake_blend", json_string("add"));
    if (material->unlit) {
        rt_json_set_path(out, "extensions.KHR_materials_unlit", json_object());
        json_object_set_new(json, "extensionsUsed", json_pack("[s]", "KHR_materials_unlit"));
    }
    glb_append(json, "materials", out);
}

static void write_node(json_t *json, const Model *model, const Node *node) {
    double matrix[16] = {[15] = 1};
    vec_store(node->local.x, matrix);
    vec_store(node->local.y, matrix + 4);
    vec_store(node->local.z, matrix + 8);
    vec_store(node->local.origin, matrix + 12);
    json_t *out = json_pack("{so}", "matrix", rt_json_numbers(matrix, 16));
    if (node->mesh >= 0 && model->meshes.items[node->mesh].count)
        json_object_set_new(out, "mesh", json_integer(node->mesh));
    if (node->shadowless)
        rt_json_set_path(out, "extras.retake_shadow", json_false());
    json_t *number = json_integer(glb_append(json, "nodes", out));
    if (node->parent < 0)
        glb_append(item_of(json, "scenes", 0), "nodes", number);
    else
        glb_append(item_of(json, "nodes", node->parent), "children", number);
}

void gltf_write(const Model *model, Bytes *packed) {
    json_t *json = json_pack("{s{ss ss} si s[{}]}", "asset", "version", "2.0", "generator",
                             "Retake", "scene", 0, "scenes");
    Bytes binary = {0};
    EACH (image, model->images) {
        glb_append(json, "images",
                   json_pack("{si ss*}", "bufferView",
                             glb_add_view(json, &binary, rt_cursor(image)), "mimeType",
                             image_mime_type(rt_cursor(image))));
    }
    EACH (material, model->materials)
        write_material(json, material);
    EACH (mesh, model->meshes) {
        json_t *out = json_object();
        for (size_t i = 0; i < mesh->count; i++)
            glb_append(out, "primitives",
                       write_primitive(json, &binary, &model->primitives.items[mesh->first + i]));
        glb_append(json, "meshes", out);
    }
    EACH (node, model->nodes)
        write_node(json, model, node);
    glb_assemble(json, &binary, packed);
    json_decref(json);
    rt_bytes_free(&binary);
}
