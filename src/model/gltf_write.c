// A Model as a packed glTF.
#include "base/json.h"
#include "model/gltf.h"
#include "model/gltf_writer.h"
#include "model/image.h"

static void store_matrix(const Affine *affine, double matrix[16]) {
    vec_store(affine->x, matrix);
    vec_store(affine->y, matrix + 4);
    vec_store(affine->z, matrix + 8);
    vec_store(affine->origin, matrix + 12);
    matrix[15] = 1;
}

// A node that a clip moves may not have a matrix.
static json_t *placed_node(const Affine *local) {
    Transform parts;
    if (rt_affine_split(local, &parts.position, &parts.rotation, &parts.scale)) {
        double numbers[10];
        vec_store(parts.position, numbers);
        quat_store(parts.rotation, numbers + 3);
        vec_store(parts.scale, numbers + 7);
        return json_pack("{so so so}", "translation", rt_json_numbers(numbers, 3), "rotation",
                         rt_json_numbers(numbers + 3, 4), "scale", rt_json_numbers(numbers + 7, 3));
    }
    double matrix[16] = {0};
    store_matrix(local, matrix);
    return json_pack("{so}", "matrix", rt_json_numbers(matrix, 16));
}

static int write_skin(json_t *json, Bytes *binary, const Skin *skin) {
    json_t *out = json_object();
    double *matrices = rt_alloc(16 * skin->count, sizeof *matrices);
    for (size_t i = 0; i < skin->count; i++) {
        glb_append(out, "joints", json_integer(skin->items[i].node));
        store_matrix(&skin->items[i].inverse_bind, matrices + 16 * i);
    }
    json_object_set_new(
        out, "inverseBindMatrices",
        json_integer(gltf_write_floats(json, binary, matrices, 16 * skin->count, 16)));
    free(matrices);
    return glb_append(json, "skins", out);
}

static int write_camera(json_t *json, const Node *node) {
    static const double NEAREST = 0.02, FURTHEST = 1e5; // metres
    double half = node->ortho_height / 2;
    const char *type = half > 0 ? "orthographic" : "perspective";
    json_t *lens = half > 0 ? json_pack("{sf sf}", "xmag", half * node->aspect, "ymag", half)
                            : json_pack("{sf sf}", "aspectRatio", node->aspect, "yfov",
                                        node->fov_degrees * RADIANS_PER_DEGREE);
    json_object_update_new(lens, json_pack("{sf sf}", "znear", NEAREST, "zfar", FURTHEST));
    return glb_append(json, "cameras",
                      json_pack("{ss* ss so}", "name", node->name, "type", type, type, lens));
}

static void write_node(json_t *json, Bytes *binary, const Model *model, const Node *node) {
    json_t *out = placed_node(&node->local);
    if (node->name)
        json_object_set_new(out, "name", json_string(node->name));
    if (node->skin.count)
        json_object_set_new(out, "skin", json_integer(write_skin(json, binary, &node->skin)));
    if (node->weights.count)
        json_object_set_new(out, "weights",
                            rt_json_numbers(node->weights.items, node->weights.count));
    if (node->aspect > 0)
        json_object_set_new(out, "camera", json_integer(write_camera(json, node)));
    if (node->mesh >= 0 && model->meshes.items[node->mesh].count)
        json_object_set_new(out, "mesh", json_integer(node->mesh));
    if (node->shadowless)
        rt_json_set_path(out, "extras.retake_shadow", json_false());
    if (node->billboard)
        rt_json_set_path(out, "extras.retake_billboard", json_true());
    if (node->light.kind)
        gltf_write_light(json, out, &node->light);
    json_t *number = json_integer(glb_append(json, "nodes", out));
    if (node->parent < 0)
        glb_append(glb_written(json, "scenes", 0), "nodes", number);
    else
        glb_append(glb_written(json, "nodes", node->parent), "children", number);
}

static json_t *target_of(json_t *json, const Channel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    if (channel->path != PATH_FOV)
        return json_pack("{si ss}", "node", channel->node, "path", paths[channel->path]);
    json_t *target = json_pack("{ss}", "path", "pointer");
    size_t camera =
        glb_size(json_object_get(glb_written(json, "nodes", channel->node), "camera"), 0);
    gltf_extend(json, target, GLTF_POINTER,
                json_pack("{so}", "pointer", json_sprintf(GLTF_FOV_POINTER, camera)));
    return target;
}

static void write_animation(json_t *json, Bytes *binary, const Animation *animation) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    json_t *out = json_pack("{ss}", "name", animation->name);
    EACH (channel, animation->channels) {
        size_t numbers = channel->width * (channel->interpolation == KEYS_CUBIC ? 3 : 1);
        int times = gltf_write_floats(json, binary, channel->times, channel->keys, 1);
        int values = gltf_write_floats(json, binary, channel->values, channel->keys * numbers,
                                       channel->path == PATH_WEIGHTS ? 1 : channel->width);
        json_object_update_new(glb_written(json, "accessors", times),
                               json_pack("{s[f] s[f]}", "min", (float)channel->times[0], "max",
                                         (float)channel->times[channel->keys - 1]));
        int sampler =
            glb_append(out, "samplers",
                       json_pack("{si si ss}", "input", times, "output", values, "interpolation",
                                 interpolations[channel->interpolation]));
        glb_append(out, "channels",
                   json_pack("{si so}", "sampler", sampler, "target", target_of(json, channel)));
    }
    glb_append(json, "animations", out);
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
        gltf_write_material(json, material);
    EACH (mesh, model->meshes) {
        json_t *out = json_object();
        for (size_t i = 0; i < mesh->count; i++) {
            const Primitive *primitive = &model->primitives.items[mesh->first + i];
            glb_append(out, "primitives",
                       gltf_write_primitive(json, &binary, primitive,
                                            &model->materials.items[primitive->material]));
        }
        glb_append(json, "meshes", out);
    }
    EACH (node, model->nodes)
        write_node(json, &binary, model, node);
    EACH (animation, model->animations)
        write_animation(json, &binary, animation);
    glb_assemble(json, &binary, packed);
    json_decref(json);
    rt_bytes_free(&binary);
}
