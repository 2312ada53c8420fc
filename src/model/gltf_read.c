// Reads a packed glTF into a Model. This file has the order of the steps, and the tree of nodes.
#include "base/choices.h"
#include "base/json.h"
#include "io/setting_values.h"
#include "model/gltf.h"
#include "model/gltf_animation.h"
#include "model/gltf_instances.h"
#include "model/gltf_light_camera.h"
#include "model/gltf_mesh.h"
#include "model/image.h"

enum {
    MAX_NODE_DEPTH = 1024,
    MAX_PRIMITIVE_INSTANCES = 1 << 20,
    MAX_TRIANGLE_INSTANCES = 100000000,
    MAX_TOTAL_MEGAPIXELS = 4096,
};

typedef struct {
    Glb glb;
    Model *model;
    ARRAY(UvMappings) uv_mappings; // for each material; the last material is the default one
    int *image_indices;            // the model's index for each image of the file, or -1
    int *node_indices;             // the model's index for each node of the file, or -1
    bool is_metadata_only;
    Report *report;
} GltfReader;

static bool read_material(GltfReader *reader, const json_t *json) {
    UvMappings mappings;
    if (!gltf_read_material(&reader->glb, json, reader->image_indices, reader->model, &mappings,
                            reader->report))
        return false;
    PUSH(reader->uv_mappings, mappings);
    return true;
}

// Adds the default material after the file's own.
static bool read_materials(GltfReader *reader) {
    size_t i;
    const json_t *material;
    json_array_foreach (json_object_get(reader->glb.json, "materials"), i, material) {
        if (!read_material(reader, material))
            return rt_fail_in(reader->report, "materials[%zu]", i);
    }
    return read_material(reader, NULL);
}

static bool read_primitive(GltfReader *reader, const json_t *json) {
    const json_t *material_index = json_object_get(json, "material");
    size_t material = reader->uv_mappings.count - 1; // the default one
    if (material_index) {
        if (!glb_find_item(&reader->glb, "materials", material_index, reader->report))
            return false;
        material = glb_unsigned(material_index, 0);
    }
    const MaterialTexture *textures = reader->model->materials.items[material].textures;
    PrimitiveSource source = {.glb = &reader->glb,
                              .json = json,
                              .material = (int)material,
                              .uv_mappings = &reader->uv_mappings.items[material],
                              .has_normal_map = textures[TEXTURE_NORMAL].is_present,
                              .is_metadata_only = reader->is_metadata_only};
    return gltf_read_primitive(&source, reader->model, reader->report);
}

static bool read_meshes(GltfReader *reader) {
    size_t i, j;
    const json_t *mesh, *primitive;
    json_array_foreach (json_object_get(reader->glb.json, "meshes"), i, mesh) {
        model_add_mesh(reader->model);
        json_array_foreach (json_object_get(mesh, "primitives"), j, primitive) {
            if (!read_primitive(reader, primitive))
                return rt_fail_in(reader->report, "meshes[%zu].primitives[%zu]", i, j);
        }
    }
    return true;
}

static void read_node_transform(const json_t *json, Node *node) {
    Transform *rest = &node->rest_pose;
    double matrix[16];
    if (rt_json_get_numbers(json_object_get(json, "matrix"), matrix, 16)) {
        node->local_transform = glb_affine_from_matrix(matrix);
        node->is_sheared = !rt_affine_decompose(&node->local_transform, &rest->position,
                                                &rest->rotation, &rest->scale);
        return;
    }
    double position[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    rt_json_get_numbers(json_object_get(json, "translation"), position, 3);
    rt_json_get_numbers(json_object_get(json, "rotation"), rotation, 4);
    rt_json_get_numbers(json_object_get(json, "scale"), scale, 3);
    *rest = (Transform){.position = vec_load(position),
                        .rotation = quat_normalize(quat_load(rotation)),
                        .scale = vec_load(scale)};
    node->local_transform = rt_affine_compose(rest->position, rest->rotation, rest->scale);
}

static int add_node(GltfReader *reader, const json_t *json, int parent) {
    const json_t *mesh_index = json_object_get(json, "mesh");
    const json_t *extras = json_object_get(json, "extras");
    const char *name = json_string_value(json_object_get(json, "name"));
    Node node = {.parent = parent,
                 .mesh = mesh_index ? (int)glb_unsigned(mesh_index, 0) : -1,
                 .casts_no_shadow = json_is_false(json_object_get(extras, "retake_shadow")),
                 .is_billboard = json_is_true(json_object_get(extras, "retake_billboard")),
                 .name = name ? rt_copy_text(name) : NULL};
    gltf_read_light_and_camera(&reader->glb, json, &node);
    read_node_transform(json, &node);
    return model_adopt_node(reader->model, node);
}

// The indices of the default scene's nodes or, in a file with no scene, of all nodes that have no
// parent. Returns a new reference.
static json_t *list_root_nodes(const json_t *json) {
    size_t scene_index = glb_unsigned(json_object_get(json, "scene"), 0);
    const json_t *scene = json_array_get(json_object_get(json, "scenes"), scene_index);
    if (scene)
        return json_incref(json_object_get(scene, "nodes"));
    const json_t *nodes = json_object_get(json, "nodes");
    size_t node_count = json_array_size(nodes);
    bool *has_parent = rt_alloc(node_count, sizeof *has_parent);
    size_t i, j;
    const json_t *node, *child_index;
    json_array_foreach (nodes, i, node) {
        json_array_foreach (json_object_get(node, "children"), j, child_index) {
            size_t child = glb_unsigned(child_index, 0);
            if (child < node_count)
                has_parent[child] = true;
        }
    }
    json_t *roots = json_array();
    for (i = 0; i < node_count; i++) {
        if (!has_parent[i])
            json_array_append_new(roots, json_integer((json_int_t)i));
    }
    free(has_parent);
    return roots;
}

// The children of one node, waiting to be read.
typedef struct {
    const json_t *indices; // an array
    int parent;            // in the model, or -1
    int depth;             // 1 for the roots
    bool is_hidden;        // by KHR_node_visibility, on an ancestor
} ChildList;

typedef ARRAY(ChildList) ChildQueue;

static bool read_drive(const json_t *json, NodeDrive *drive, Report *report) {
    const json_t *drive_json = rt_json_get_path(json, "extras.retake_drive");
    if (!drive_json)
        return true;
    const int cue =
        rt_choices_find(motion_cue_names, json_string_value(json_object_get(drive_json, "by")));
    if (cue == NO_CHOICE)
        return rt_fail(report, "retake_drive.by must be one of %s",
                       rt_choices_join(motion_cue_names).text);
    const json_t *turn = json_object_get(drive_json, "turn");
    double degrees[3] = {0};
    if (turn && !(rt_json_get_numbers(turn, degrees, 3) && vec_length(vec_load(degrees)) < 1e6))
        return rt_fail(report, "retake_drive.turn must be three numbers of degrees");
    *drive = (NodeDrive){.cue = (MotionCue)cue, .turn_degrees = vec_load(degrees)};
    return true;
}

// The effect's keys are checked when a scene is built. Only its picture is read here.
static bool read_effect(GltfReader *reader, const json_t *json, int node_index) {
    json_t *effect = rt_json_get_path(json, "extras.retake_effect");
    if (!json_is_object(effect))
        return true;
    Node *node = &reader->model->nodes.items[node_index];
    node->effect = json_copy(effect);
    json_object_del(node->effect, "image");
    const json_t *texture_info = json_object_get(effect, "image");
    return !texture_info || gltf_read_texture(&reader->glb, texture_info, reader->image_indices,
                                              reader->model, &node->effect_texture, reader->report);
}

// Adds one of `siblings` to the model, and its children to the queue.
static bool read_node(GltfReader *reader, const json_t *index, ChildList siblings,
                      ChildQueue *queue) {
    Report *report = reader->report;
    const json_t *json = glb_find_item(&reader->glb, "nodes", index, report);
    if (!json)
        return false;
    const json_t *mesh_index = json_object_get(json, "mesh");
    if (mesh_index && !glb_find_item(&reader->glb, "meshes", mesh_index, report))
        return false;
    size_t file_index = glb_unsigned(index, 0);
    if (reader->node_indices[file_index] >= 0)
        return rt_fail(report, "nodes[%zu] has two parents, or is its own ancestor", file_index);
    if (siblings.depth > MAX_NODE_DEPTH)
        return rt_fail(report, "its nodes are nested too deep; the limit is %d", MAX_NODE_DEPTH);
    int node = add_node(reader, json, siblings.parent);
    reader->node_indices[file_index] = node;
    if (!read_drive(json, &reader->model->nodes.items[node].drive, report))
        return rt_fail_in(report, "nodes[%zu]", file_index);
    const json_t *visibility = glb_extension(json, "KHR_node_visibility");
    const bool is_hidden =
        siblings.is_hidden || json_is_false(json_object_get(visibility, "visible"));
    if (is_hidden) {
        reader->model->nodes.items[node].mesh = -1;
        reader->model->nodes.items[node].light.kind = LIGHT_NONE;
    }
    PUSH(*queue, (ChildList){.indices = json_object_get(json, "children"),
                             .parent = node,
                             .depth = siblings.depth + 1,
                             .is_hidden = is_hidden});
    return read_effect(reader, json, node) || rt_fail_in(report, "nodes[%zu]", file_index);
}

// Breadth first, so that each node comes after its parent.
static bool read_nodes(GltfReader *reader) {
    json_t *roots = list_root_nodes(reader->glb.json);
    ChildQueue queue = {0};
    PUSH(queue, (ChildList){.indices = roots, .parent = -1, .depth = 1});
    bool ok = true;
    for (size_t next = 0; ok && next < queue.count; next++) {
        ChildList siblings = queue.items[next];
        for (size_t i = 0; ok && i < json_array_size(siblings.indices); i++)
            ok = read_node(reader, json_array_get(siblings.indices, i), siblings, &queue);
    }
    json_decref(roots);
    free(queue.items);
    return ok;
}

static bool add_instances(GltfReader *reader) {
    size_t i;
    const json_t *json;
    json_array_foreach (json_object_get(reader->glb.json, "nodes"), i, json) {
        const int node = reader->node_indices[i];
        if (node >= 0 &&
            !gltf_add_instances(&reader->glb, json, node, reader->model, reader->report))
            return rt_fail_in(reader->report, "nodes[%zu]", i);
    }
    return true;
}

// A mesh counts once for each node that has it.
static bool check_instance_counts(const Model *model, Report *report) {
    size_t primitive_count = 0, triangle_count = 0;
    EACH (node, model->nodes) {
        Mesh mesh = model_node_mesh(model, node);
        primitive_count += mesh.primitive_count;
        for (size_t i = 0; i < mesh.primitive_count; i++)
            triangle_count += model->primitives.items[mesh.first_primitive + i].indices.count / 3;
        if (primitive_count > MAX_PRIMITIVE_INSTANCES)
            return rt_fail(report, "its nodes place too many primitives; the limit is %d",
                           MAX_PRIMITIVE_INSTANCES);
        if (triangle_count > MAX_TRIANGLE_INSTANCES)
            return rt_fail(report, "its nodes place too many triangles; the limit is %d",
                           MAX_TRIANGLE_INSTANCES);
    }
    return true;
}

static size_t count_items(const Glb *glb, const char *list_name) {
    return json_array_size(json_object_get(glb->json, list_name));
}

// Checks the images that materials use: first their total size, and then that they decode.
static bool check_images(const GltfReader *reader) {
    Report *report = reader->report;
    size_t count = count_items(&reader->glb, "images");
    const Bytes *images = reader->model->images.items;
    uint64_t pixel_count = 0;
    for (size_t i = 0; i < count; i++) {
        int image = reader->image_indices[i];
        Image size = {0};
        if (image >= 0 && !image_read_size(rt_bytes_cursor(&images[image]), &size, report))
            return rt_fail_in(report, "images[%zu]", i);
        pixel_count += image_pixel_count(&size);
    }
    if (pixel_count > (uint64_t)MAX_TOTAL_MEGAPIXELS << 20)
        return rt_fail(report, "its pictures are too large together; the limit is %d megapixels",
                       MAX_TOTAL_MEGAPIXELS);
    for (size_t i = 0; i < count; i++) {
        int image = reader->image_indices[i];
        if (image >= 0 && !image_check_decodes(rt_bytes_cursor(&images[image]), report))
            return rt_fail_in(report, "images[%zu]", i);
    }
    return true;
}

static bool read_document(GltfReader *reader) {
    if (!glb_decompress(&reader->glb, reader->report) || !read_materials(reader) ||
        !read_meshes(reader) || !read_nodes(reader) ||
        !check_instance_counts(reader->model, reader->report) ||
        !gltf_read_skins_and_animations(&reader->glb, reader->node_indices, reader->model,
                                        reader->report) ||
        !add_instances(reader) || !check_instance_counts(reader->model, reader->report))
        return false;
    gltf_normalise_lights(reader->model);
    return !reader->is_metadata_only || check_images(reader);
}

// An array with -1 for each item of a top-level list, for free().
static int *allocate_index_map(const Glb *glb, const char *list_name) {
    size_t count = count_items(glb, list_name);
    int *indices = rt_alloc(count, sizeof *indices);
    for (size_t i = 0; i < count; i++)
        indices[i] = -1;
    return indices;
}

static bool read_model(ByteCursor packed, bool is_metadata_only, Model *model, Report *report) {
    *model = (Model){0};
    GltfReader reader = {.model = model, .is_metadata_only = is_metadata_only, .report = report};
    if (!glb_parse(packed, &reader.glb, report))
        return false;
    size_t memory_budget = glb_memory_budget(packed.remaining);
    reader.glb.memory_budget = &memory_budget;
    reader.image_indices = allocate_index_map(&reader.glb, "images");
    reader.node_indices = allocate_index_map(&reader.glb, "nodes");
    bool ok = read_document(&reader);
    if (!ok)
        model_free(model);
    glb_free(&reader.glb);
    free(reader.uv_mappings.items);
    free(reader.image_indices);
    free(reader.node_indices);
    return ok;
}

bool gltf_read(ByteCursor packed, Model *model, Report *report) {
    const bool is_metadata_only = false;
    return read_model(packed, is_metadata_only, model, report);
}

bool gltf_read_metadata(ByteCursor packed, Model *model, Report *report) {
    const bool is_metadata_only = true;
    return read_model(packed, is_metadata_only, model, report);
}
