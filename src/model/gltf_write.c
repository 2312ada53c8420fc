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
    if (rt_affine_decompose(local, &parts.position, &parts.rotation, &parts.scale)) {
        double numbers[10];
        vec_store(parts.position, numbers);
        quat_store(parts.rotation, numbers + 3);
        vec_store(parts.scale, numbers + 7);
        return json_pack("{so so so}", "translation", rt_json_number_array(numbers, 3), "rotation",
                         rt_json_number_array(numbers + 3, 4), "scale",
                         rt_json_number_array(numbers + 7, 3));
    }
    double matrix[16] = {0};
    store_matrix(local, matrix);
    return json_pack("{so}", "matrix", rt_json_number_array(matrix, 16));
}

static int write_skin(json_t *json, Bytes *binary, const Skin *skin) {
    json_t *out = json_object();
    double *matrices = rt_alloc(16 * skin->count, sizeof *matrices);
    for (size_t i = 0; i < skin->count; i++) {
        glb_adopt_item(out, "joints", json_integer(skin->items[i].node));
        store_matrix(&skin->items[i].inverse_bind, matrices + 16 * i);
    }
    json_object_set_new(
        out, "inverseBindMatrices",
        json_integer(gltf_write_floats(json, binary, matrices, 16 * skin->count, 16)));
    free(matrices);
    return glb_adopt_item(json, "skins", out);
}

static int write_camera(json_t *json, const Node *node) {
    static const double NEAREST = 0.02, FURTHEST = 1e5; // metres
    double half = node->ortho_height / 2;
    const char *type = half > 0 ? "orthographic" : "perspective";
    json_t *lens = half > 0 ? json_pack("{sf sf}", "xmag", half * node->aspect_ratio, "ymag", half)
                            : json_pack("{sf sf}", "aspectRatio", node->aspect_ratio, "yfov",
                                        node->fov_degrees * RADIANS_PER_DEGREE);
    json_object_update_new(lens, json_pack("{sf sf}", "znear", NEAREST, "zfar", FURTHEST));
    return glb_adopt_item(json, "cameras",
                          json_pack("{ss* ss so}", "name", node->name, "type", type, type, lens));
}

static void write_node(json_t *json, Bytes *binary, const Model *model, const Node *node) {
    json_t *out = placed_node(&node->local_transform);
    if (node->name)
        json_object_set_new(out, "name", json_string(node->name));
    if (node->skin.count)
        json_object_set_new(out, "skin", json_integer(write_skin(json, binary, &node->skin)));
    if (node->morph_weights.count)
        json_object_set_new(
            out, "weights",
            rt_json_number_array(node->morph_weights.items, node->morph_weights.count));
    if (node->aspect_ratio > 0)
        json_object_set_new(out, "camera", json_integer(write_camera(json, node)));
    if (node->mesh >= 0 && model->meshes.items[node->mesh].primitive_count)
        json_object_set_new(out, "mesh", json_integer(node->mesh));
    if (node->casts_no_shadow)
        rt_json_set_path(out, "extras.retake_shadow", json_false());
    if (node->is_billboard)
        rt_json_set_path(out, "extras.retake_billboard", json_true());
    if (node->light.kind)
        gltf_write_light(json, out, &node->light);
    json_t *number = json_integer(glb_adopt_item(json, "nodes", out));
    if (node->parent < 0)
        glb_adopt_item(gltf_written_item(json, "scenes", 0), "nodes", number);
    else
        glb_adopt_item(gltf_written_item(json, "nodes", node->parent), "children", number);
}

static json_t *target_of(json_t *json, const AnimationChannel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    if (channel->path != ANIMATION_PATH_FOV)
        return json_pack("{si ss}", "node", channel->node, "path", paths[channel->path]);
    json_t *target = json_pack("{ss}", "path", "pointer");
    size_t camera =
        glb_unsigned(json_object_get(gltf_written_item(json, "nodes", channel->node), "camera"), 0);
    gltf_adopt_extension(
        json, target, GLTF_POINTER_EXTENSION,
        json_pack("{so}", "pointer", json_sprintf(GLTF_FOV_POINTER_FORMAT, camera)));
    return target;
}

static void write_animation(json_t *json, Bytes *binary, const Animation *animation) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    json_t *out = json_pack("{ss}", "name", animation->name);
    EACH (channel, animation->channels) {
        size_t numbers = channel->component_count *
                         (channel->interpolation == INTERPOLATION_CUBIC_SPLINE ? 3 : 1);
        int times = gltf_write_floats(json, binary, channel->times, channel->key_count, 1);
        int values = gltf_write_floats(
            json, binary, channel->values, channel->key_count * numbers,
            channel->path == ANIMATION_PATH_WEIGHTS ? 1 : channel->component_count);
        json_object_update_new(gltf_written_item(json, "accessors", times),
                               json_pack("{s[f] s[f]}", "min", (float)channel->times[0], "max",
                                         (float)channel->times[channel->key_count - 1]));
        int sampler =
            glb_adopt_item(out, "samplers",
                           json_pack("{si si ss}", "input", times, "output", values,
                                     "interpolation", interpolations[channel->interpolation]));
        glb_adopt_item(
            out, "channels",
            json_pack("{si so}", "sampler", sampler, "target", target_of(json, channel)));
    }
    glb_adopt_item(json, "animations", out);
}

void gltf_write(const Model *model, Bytes *packed) {
    json_t *json = json_pack("{s{ss ss} si s[{}]}", "asset", "version", "2.0", "generator",
                             "Retake", "scene", 0, "scenes");
    Bytes binary = {0};
    EACH (image, model->images) {
        glb_adopt_item(json, "images",
                       json_pack("{si ss*}", "bufferView",
                                 glb_add_buffer_view(json, &binary, rt_bytes_cursor(image)),
                                 "mimeType", image_mime_type(rt_bytes_cursor(image))));
    }
    EACH (material, model->materials)
        gltf_write_material(json, material);
    EACH (mesh, model->meshes) {
        json_t *out = json_object();
        for (size_t i = 0; i < mesh->primitive_count; i++) {
            const Primitive *primitive = &model->primitives.items[mesh->first_primitive + i];
            glb_adopt_item(out, "primitives",
                           gltf_write_primitive(json, &binary, primitive,
                                                &model->materials.items[primitive->material]));
        }
        glb_adopt_item(json, "meshes", out);
    }
    EACH (node, model->nodes)
        write_node(json, &binary, model, node);
    EACH (animation, model->animations)
        write_animation(json, &binary, animation);
    glb_assemble(json, &binary, packed);
    json_decref(json);
    rt_bytes_free(&binary);
}
