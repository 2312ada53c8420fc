// A packed glTF as a Model.
#include <string.h>

#include "io/settings_json.h"
#include "model/gltf.h"
#include "model/gltf_animation.h"
#include "model/gltf_light_camera.h"
#include "model/gltf_mesh.h"
#include "model/image.h"

enum { MOST_DEPTH = 1024, MOST_PARTS = 1 << 20, MOST_TRIANGLES = 100000000 };

typedef struct {
    Glb glb;
    Model *model;
    ARRAY(UvMappings) mappings; // by material; the last material is the default one
    int *images;                // the model's number plus one, by glTF's
    int *nodes;                 // the model's number or -1, by glTF's
    bool is_outline;
    Report *report;
} Reader;

static bool read_material(Reader *reader, const json_t *json) {
    UvMappings mappings;
    bool read = gltf_read_material(&reader->glb, json, reader->images, reader->model, &mappings,
                                   reader->report);
    PUSH(reader->mappings, mappings);
    return read;
}

static bool read_primitive(Reader *reader, const json_t *json) {
    const json_t *material = json_object_get(json, "material");
    if (material && gltf_is_triangles(json) &&
        !glb_find_item(&reader->glb, "materials", material, reader->report))
        return false;
    size_t last = reader->mappings.count - 1, number = glb_unsigned(material, last);
    number = number < last ? number : last;
    PrimitiveSource source = {.glb = &reader->glb,
                              .json = json,
                              .material = (int)number,
                              .uv_mappings = &reader->mappings.items[number],
                              .is_metadata_only = reader->is_outline};
    return gltf_read_primitive(&source, reader->model, reader->report);
}

static void place_node(const json_t *json, Node *node) {
    double matrix[16], position[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    Transform *rest = &node->rest_pose;
    if (rt_json_get_numbers(json_object_get(json, "matrix"), matrix, 16)) {
        node->local_transform = glb_affine_from_matrix(matrix);
        node->is_sheared = !rt_affine_decompose(&node->local_transform, &rest->position,
                                                &rest->rotation, &rest->scale);
        return;
    }
    rt_json_get_numbers(json_object_get(json, "translation"), position, 3);
    rt_json_get_numbers(json_object_get(json, "rotation"), rotation, 4);
    rt_json_get_numbers(json_object_get(json, "scale"), scale, 3);
    *rest = (Transform){vec_load(position), quat_normalize(quat_load(rotation)), vec_load(scale)};
    node->local_transform = rt_affine_compose(rest->position, rest->rotation, rest->scale);
}

static int add_node(Reader *reader, const json_t *json, int parent) {
    const json_t *mesh = json_object_get(json, "mesh"), *extras = json_object_get(json, "extras");
    const char *name = json_string_value(json_object_get(json, "name"));
    Node node = {parent, mesh ? (int)glb_unsigned(mesh, 0) : -1,
                 .casts_no_shadow = json_is_false(json_object_get(extras, "retake_shadow")),
                 .is_billboard = json_is_true(json_object_get(extras, "retake_billboard")),
                 .name = name ? rt_copy_text(name) : NULL};
    gltf_read_light_and_camera(&reader->glb, json, &node);
    place_node(json, &node);
    return model_adopt_node(reader->model, node);
}

typedef struct {
    const json_t *numbers;
    int parent, depth;
} Siblings;

// The default scene's nodes or, in a file with no scene, all those that are nobody's child.
static json_t *root_nodes(const json_t *json) {
    const json_t *scene = json_array_get(json_object_get(json, "scenes"),
                                         glb_unsigned(json_object_get(json, "scene"), 0));
    if (scene)
        return json_incref(json_object_get(scene, "nodes"));
    const json_t *nodes = json_object_get(json, "nodes"), *node, *child;
    size_t count = json_array_size(nodes), i, j;
    bool *is_child = rt_alloc(count, sizeof *is_child);
    json_array_foreach (nodes, i, node) {
        json_array_foreach (json_object_get(node, "children"), j, child) {
            if (glb_unsigned(child, 0) < count)
                is_child[glb_unsigned(child, 0)] = true;
        }
    }
    json_t *roots = json_array();
    for (i = 0; i < count; i++) {
        if (!is_child[i])
            json_array_append_new(roots, json_integer((json_int_t)i));
    }
    free(is_child);
    return roots;
}

static bool read_nodes(Reader *reader) {
    const Glb *glb = &reader->glb;
    json_t *roots = root_nodes(glb->json);
    ARRAY(Siblings) queue = {0};
    PUSH(queue, (Siblings){roots, -1, 1});
    bool valid = true;
    for (size_t next = 0; valid && next < queue.count; next++) {
        Siblings siblings = queue.items[next];
        for (size_t i = 0; valid && i < json_array_size(siblings.numbers); i++) {
            const json_t *number = json_array_get(siblings.numbers, i);
            const json_t *json = glb_find_item(glb, "nodes", number, reader->report);
            const json_t *mesh = json_object_get(json, "mesh");
            valid = json && (!mesh || glb_find_item(glb, "meshes", mesh, reader->report)) &&
                    (reader->nodes[glb_unsigned(number, 0)] < 0 ||
                     rt_fail(reader->report, "nodes[%zu] has two parents, or is its own ancestor",
                             glb_unsigned(number, 0))) &&
                    (siblings.depth <= MOST_DEPTH ||
                     rt_fail(reader->report, "its nodes are nested too deep; the limit is %d",
                             MOST_DEPTH));
            if (!valid)
                break;
            int node = reader->nodes[glb_unsigned(number, 0)] =
                add_node(reader, json, siblings.parent);
            PUSH(queue, (Siblings){json_object_get(json, "children"), node, siblings.depth + 1});
        }
    }
    json_decref(roots);
    free(queue.items);
    return valid;
}

// A mesh counts once for each node that has it.
static bool check_instances(const Model *model, Report *report) {
    size_t parts = 0, triangles = 0;
    EACH (node, model->nodes) {
        Mesh mesh = node->mesh < 0 ? (Mesh){0} : model->meshes.items[node->mesh];
        parts += mesh.primitive_count;
        for (size_t i = mesh.first_primitive; i < mesh.first_primitive + mesh.primitive_count; i++)
            triangles += model->primitives.items[i].indices.count / 3;
        if (parts > MOST_PARTS || triangles > MOST_TRIANGLES)
            return rt_fail(report, "its nodes place too many %s; the limit is %d",
                           parts > MOST_PARTS ? "primitives" : "triangles",
                           parts > MOST_PARTS ? MOST_PARTS : MOST_TRIANGLES);
    }
    return true;
}

// Pictures that no material uses are passed over.
static bool check_images(const Reader *reader) {
    enum { MOST_MEGAPIXELS = 4096 };
    size_t count = json_array_size(json_object_get(reader->glb.json, "images"));
    const Bytes *images = reader->model->images.items;
    uint64_t pixels = 0;
    for (size_t i = 0; i < count; i++) {
        Image image = {0};
        if (reader->images[i] && !image_read_size(rt_bytes_cursor(&images[reader->images[i] - 1]),
                                                  &image, reader->report))
            return rt_fail_in(reader->report, "images[%zu]", i);
        pixels += (uint64_t)image.width * (uint64_t)image.height;
    }
    if (pixels > (uint64_t)MOST_MEGAPIXELS << 20)
        return rt_fail(reader->report,
                       "its pictures are too large together; the limit is %d megapixels",
                       MOST_MEGAPIXELS);
    for (size_t i = 0; i < count; i++) {
        if (reader->images[i] &&
            !image_check_decodes(rt_bytes_cursor(&images[reader->images[i] - 1]), reader->report))
            return rt_fail_in(reader->report, "images[%zu]", i);
    }
    return true;
}

static bool read_all(Reader *reader) {
    size_t i, j;
    const json_t *item, *primitive;
    json_array_foreach (json_object_get(reader->glb.json, "materials"), i, item) {
        if (!read_material(reader, item))
            return rt_fail_in(reader->report, "materials[%zu]", i);
    }
    read_material(reader, NULL);
    json_array_foreach (json_object_get(reader->glb.json, "meshes"), i, item) {
        model_add_mesh(reader->model);
        json_array_foreach (json_object_get(item, "primitives"), j, primitive) {
            if (!read_primitive(reader, primitive))
                return rt_fail_in(reader->report, "meshes[%zu].primitives[%zu]", i, j);
        }
    }
    return read_nodes(reader) && check_instances(reader->model, reader->report) &&
           gltf_read_skins_and_animations(&reader->glb, reader->nodes, reader->model,
                                          reader->report) &&
           (!reader->is_outline || check_images(reader));
}

static bool read_model(ByteCursor packed, bool is_outline, Model *model, Report *report) {
    *model = (Model){0};
    Reader reader = {.model = model, .is_outline = is_outline, .report = report};
    if (!glb_parse(packed, &reader.glb, report))
        return false;
    size_t allowance = glb_memory_budget(packed.remaining);
    reader.glb.memory_budget = &allowance;
    reader.images =
        rt_alloc(json_array_size(json_object_get(reader.glb.json, "images")), sizeof(int));
    size_t nodes = json_array_size(json_object_get(reader.glb.json, "nodes"));
    reader.nodes = memset(rt_alloc(nodes, sizeof(int)), -1, nodes * sizeof(int));
    bool valid = read_all(&reader);
    if (valid)
        gltf_normalise_lights(model);
    else
        model_free(model);
    json_decref(reader.glb.json);
    free(reader.mappings.items);
    free(reader.images);
    free(reader.nodes);
    return valid;
}

bool gltf_read(ByteCursor packed, Model *model, Report *report) {
    return read_model(packed, false, model, report);
}

bool gltf_read_metadata(ByteCursor packed, Model *model, Report *report) {
    return read_model(packed, true, model, report);
}
