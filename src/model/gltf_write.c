// Writes a Model as a packed glTF. This file has the nodes, skins, cameras and animations.
#include "base/json.h"
#include "model/gltf.h"
#include "model/gltf_names.h"
#include "model/gltf_writer.h"
#include "model/image.h"

// Column-major. The caller zeroes `matrix`.
static void store_matrix(const Affine *affine, double matrix[16]) {
    vec_store(affine->x, matrix);
    vec_store(affine->y, matrix + 4);
    vec_store(affine->z, matrix + 8);
    vec_store(affine->origin, matrix + 12);
    matrix[15] = 1;
}

// A new node object that has only its transform. glTF forbids a matrix on an animated node, so one
// is used only where the transform cannot be decomposed.
static json_t *create_node_json(const Affine *local_transform) {
    Transform parts;
    if (!rt_affine_decompose(local_transform, &parts.position, &parts.rotation, &parts.scale)) {
        double matrix[16] = {0};
        store_matrix(local_transform, matrix);
        return json_pack("{so}", "matrix", rt_json_number_array(matrix, 16));
    }
    double translation[3], rotation[4], scale[3];
    vec_store(parts.position, translation);
    quat_store(parts.rotation, rotation);
    vec_store(parts.scale, scale);
    return json_pack("{so so so}", "translation", rt_json_number_array(translation, 3), "rotation",
                     rt_json_number_array(rotation, 4), "scale", rt_json_number_array(scale, 3));
}

// Returns the skin's index.
static int write_skin(GltfWriter *writer, const Skin *skin) {
    json_t *json = json_object();
    double *matrices = rt_alloc(16 * skin->count, sizeof *matrices);
    for (size_t i = 0; i < skin->count; i++) {
        glb_adopt_item(json, "joints", json_integer(skin->items[i].node));
        store_matrix(&skin->items[i].inverse_bind, matrices + 16 * i);
    }
    int accessor = gltf_write_floats(writer, matrices, 16 * skin->count, 16);
    json_object_set_new(json, "inverseBindMatrices", json_integer(accessor));
    free(matrices);
    return glb_adopt_item(writer->json, "skins", json);
}

// Returns the camera's index.
static int write_camera(GltfWriter *writer, const Node *node) {
    const double near_metres = 0.02, far_metres = 1e5;
    double half_height = node->ortho_height / 2;
    const char *type;
    json_t *projection;
    if (half_height > 0) {
        type = "orthographic";
        projection =
            json_pack("{sf sf}", "xmag", half_height * node->aspect_ratio, "ymag", half_height);
    } else {
        type = "perspective";
        projection = json_pack("{sf sf}", "aspectRatio", node->aspect_ratio, "yfov",
                               node->fov_degrees * RADIANS_PER_DEGREE);
    }
    json_object_update_new(projection,
                           json_pack("{sf sf}", "znear", near_metres, "zfar", far_metres));
    // The type is also the key of the projection.
    json_t *json = json_pack("{ss* ss so}", "name", node->name, "type", type, type, projection);
    return glb_adopt_item(writer->json, "cameras", json);
}

static void write_node(GltfWriter *writer, const Model *model, const Node *node) {
    json_t *json = create_node_json(&node->local_transform);
    if (node->name)
        json_object_set_new(json, "name", json_string(node->name));
    if (node->skin.count)
        json_object_set_new(json, "skin", json_integer(write_skin(writer, &node->skin)));
    if (node->morph_weights.count)
        json_object_set_new(
            json, "weights",
            rt_json_number_array(node->morph_weights.items, node->morph_weights.count));
    if (node->aspect_ratio > 0)
        json_object_set_new(json, "camera", json_integer(write_camera(writer, node)));
    if (model_node_mesh(model, node).primitive_count)
        json_object_set_new(json, "mesh", json_integer(node->mesh));
    if (node->casts_no_shadow)
        rt_json_set_path(json, "extras.retake_shadow", json_false());
    if (node->is_billboard)
        rt_json_set_path(json, "extras.retake_billboard", json_true());
    if (node->drive.cue != CUE_NONE) {
        const Vec3 turn = node->drive.turn_degrees;
        rt_json_set_path(json, "extras.retake_drive",
                         json_pack("{ss s[fff]}", "by", motion_cue_names[node->drive.cue], "turn",
                                   turn.x, turn.y, turn.z));
    }
    if (node->effect)
        rt_json_set_path(json, "extras.retake_effect", json_copy(node->effect));
    if (node->effect_texture.is_present)
        rt_json_set_path(json, "extras.retake_effect.image",
                         gltf_write_texture_info(writer, &node->effect_texture));
    if (node->light.kind != LIGHT_NONE)
        gltf_write_light(writer, json, &node->light);
    json_t *index = json_integer(glb_adopt_item(writer->json, "nodes", json));
    if (node->parent < 0)
        glb_adopt_item(gltf_written_item(writer, "scenes", 0), "nodes", index);
    else
        glb_adopt_item(gltf_written_item(writer, "nodes", node->parent), "children", index);
}

// A new reference to the JSON of a channel's target.
static json_t *create_target_json(GltfWriter *writer, const AnimationChannel *channel) {
    if (channel->path != ANIMATION_PATH_FOV)
        return json_pack("{si ss}", "node", channel->node, "path",
                         gltf_animation_path_names[channel->path]);
    const json_t *node = gltf_written_item(writer, "nodes", channel->node);
    size_t camera = glb_unsigned(json_object_get(node, "camera"), 0);
    json_t *target = json_pack("{ss}", "path", "pointer");
    json_t *pointer =
        json_pack("{so}", "pointer", json_sprintf(GLTF_FOV_POINTER_FORMAT, (int)camera));
    gltf_adopt_extension(writer, target, GLTF_POINTER_EXTENSION, pointer);
    return target;
}

// Adds the channel and its sampler to an animation's JSON.
static void write_channel(GltfWriter *writer, json_t *animation, const AnimationChannel *channel) {
    int times_accessor = gltf_write_floats(writer, channel->times, channel->key_count, 1);
    json_object_update_new(gltf_written_item(writer, "accessors", times_accessor),
                           json_pack("{s[f] s[f]}", "min", (float)channel->times[0], "max",
                                     (float)channel->times[channel->key_count - 1]));
    size_t value_count = channel->key_count * animation_channel_key_stride(channel);
    // glTF stores morph weights as scalars, however many there are to a key.
    size_t component_count = channel->path == ANIMATION_PATH_WEIGHTS ? 1 : channel->component_count;
    int values_accessor = gltf_write_floats(writer, channel->values, value_count, component_count);
    json_t *sampler = json_pack("{si si ss}", "input", times_accessor, "output", values_accessor,
                                "interpolation", gltf_interpolation_names[channel->interpolation]);
    int sampler_index = glb_adopt_item(animation, "samplers", sampler);
    json_t *target = create_target_json(writer, channel);
    glb_adopt_item(animation, "channels",
                   json_pack("{si so}", "sampler", sampler_index, "target", target));
}

static void write_animation(GltfWriter *writer, const Animation *animation) {
    json_t *json = json_pack("{ss}", "name", animation->name);
    EACH (channel, animation->channels)
        write_channel(writer, json, channel);
    glb_adopt_item(writer->json, "animations", json);
}

static void write_image(GltfWriter *writer, ByteCursor encoded) {
    int view = glb_add_buffer_view(writer->json, &writer->binary, encoded);
    glb_adopt_item(writer->json, "images",
                   json_pack("{si ss*}", "bufferView", view, "mimeType", image_mime_type(encoded)));
}

static void write_mesh(GltfWriter *writer, const Model *model, const Mesh *mesh) {
    json_t *json = json_object();
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        const Primitive *primitive = &model->primitives.items[mesh->first_primitive + i];
        const Material *material = &model->materials.items[primitive->material];
        glb_adopt_item(json, "primitives", gltf_write_primitive(writer, primitive, material));
    }
    glb_adopt_item(writer->json, "meshes", json);
}

void gltf_write(const Model *model, Bytes *packed) {
    GltfWriter writer = {.json = json_pack("{s{ss ss} si s[{}]}", "asset", "version", "2.0",
                                           "generator", "Retake", "scene", 0, "scenes")};
    EACH (image, model->images)
        write_image(&writer, rt_bytes_cursor(image));
    EACH (material, model->materials)
        gltf_write_material(&writer, material);
    EACH (mesh, model->meshes)
        write_mesh(&writer, model, mesh);
    EACH (node, model->nodes)
        write_node(&writer, model, node);
    EACH (animation, model->animations)
        write_animation(&writer, animation);
    glb_assemble(writer.json, &writer.binary, packed);
    json_decref(writer.json);
    rt_bytes_free(&writer.binary);
}
