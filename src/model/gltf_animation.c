// Reads a glTF's joint weights, morph targets, skins and animations.
#include "model/gltf_animation.h"

#include "model/gltf_names.h"

typedef struct {
    const Glb *glb;
    const int *node_indices; // the model's index for each node of the file, or -1
    Model *model;
    Report *report;
} AnimationReader;

// Reads the accessor that `attributes[name]` refers to, for free(). `values` is NULL if there is no
// such attribute, and on failure.
static bool read_optional_attribute(const Glb *glb, const json_t *attributes, const char *name,
                                    size_t vertex_count, size_t component_count, double **values,
                                    Report *report) {
    *values = NULL;
    const json_t *index = json_object_get(attributes, name);
    if (!index)
        return true;
    GltfAccessor accessor;
    if (!glb_read_accessor(glb, index, &accessor, report))
        return false;
    if (accessor.element_count != vertex_count || accessor.component_count != component_count) {
        free(accessor.values);
        return rt_fail(report, "%s has the wrong type or count", name);
    }
    *values = accessor.values;
    return true;
}

static void store_joint_set(Primitive *primitive, size_t set, const double *joints,
                            const double *weights) {
    for (size_t vertex = 0; vertex < primitive->vertices.count; vertex++) {
        JointWeight *out = primitive->joint_weights + vertex * primitive->joints_per_vertex +
                           set * GLTF_JOINTS_PER_SET;
        for (size_t i = 0; i < GLTF_JOINTS_PER_SET; i++) {
            size_t source = vertex * GLTF_JOINTS_PER_SET + i;
            if (weights[source] > 0)
                out[i] = (JointWeight){.joint = (uint32_t)clamp(joints[source], 0, UINT32_MAX),
                                       .weight = (float)weights[source]};
        }
    }
}

static bool read_joint_set(const Glb *glb, const json_t *attributes, size_t set,
                           Primitive *primitive, Report *report) {
    char joints_name[32], weights_name[32];
    snprintf(joints_name, sizeof joints_name, "JOINTS_%zu", set);
    snprintf(weights_name, sizeof weights_name, "WEIGHTS_%zu", set);
    size_t count = primitive->vertices.count;
    double *joints = NULL, *weights = NULL;
    bool ok = read_optional_attribute(glb, attributes, joints_name, count, GLTF_JOINTS_PER_SET,
                                      &joints, report) &&
              read_optional_attribute(glb, attributes, weights_name, count, GLTF_JOINTS_PER_SET,
                                      &weights, report);
    if (ok && joints && weights)
        store_joint_set(primitive, set, joints, weights);
    else if (ok)
        ok = rt_fail(report, "%s has no %s", joints_name, weights_name);
    free(joints);
    free(weights);
    return ok;
}

static bool has_joint_set(const json_t *attributes, size_t set) {
    char name[32];
    snprintf(name, sizeof name, "JOINTS_%zu", set);
    return json_object_get(attributes, name) != NULL;
}

static bool read_joint_weights(const Glb *glb, const json_t *attributes, Primitive *primitive,
                               Report *report) {
    size_t set_count = 0;
    while (has_joint_set(attributes, set_count))
        set_count++;
    size_t vertex_count = primitive->vertices.count;
    size_t joints_per_vertex = GLTF_JOINTS_PER_SET * set_count;
    if (!glb_charge_memory(glb, vertex_count, joints_per_vertex * sizeof(JointWeight), report))
        return false;
    primitive->joints_per_vertex = joints_per_vertex;
    primitive->joint_weights = rt_alloc(vertex_count * joints_per_vertex, sizeof(JointWeight));
    for (size_t set = 0; set < set_count; set++) {
        if (!read_joint_set(glb, attributes, set, primitive, report))
            return false;
    }
    return true;
}

static bool read_morph_target(const Glb *glb, const json_t *json, size_t vertex_count,
                              MorphDelta *deltas, Report *report) {
    double *positions = NULL, *normals = NULL;
    bool ok = read_optional_attribute(glb, json, "POSITION", vertex_count, 3, &positions, report) &&
              read_optional_attribute(glb, json, "NORMAL", vertex_count, 3, &normals, report);
    for (size_t i = 0; i < vertex_count; i++) {
        if (positions)
            vec_to_floats(vec_load(positions + 3 * i), deltas[i].position);
        if (normals)
            vec_to_floats(vec_load(normals + 3 * i), deltas[i].normal);
    }
    free(positions);
    free(normals);
    return ok;
}

bool gltf_read_deformers(const Glb *glb, const json_t *json, Primitive *primitive, Report *report) {
    const json_t *targets = json_object_get(json, "targets");
    size_t vertex_count = primitive->vertices.count;
    size_t target_count = json_array_size(targets);
    if (!glb_charge_memory(glb, vertex_count, target_count * sizeof(MorphDelta), report))
        return false;
    primitive->morph_target_count = target_count;
    primitive->morph_deltas = rt_alloc(target_count * vertex_count, sizeof(MorphDelta));
    for (size_t i = 0; i < target_count; i++) {
        MorphDelta *deltas = primitive->morph_deltas + i * vertex_count;
        if (!read_morph_target(glb, json_array_get(targets, i), vertex_count, deltas, report))
            return rt_fail_in(report, "targets[%zu]", i);
    }
    return read_joint_weights(glb, json_object_get(json, "attributes"), primitive, report);
}

// `inverse_binds` has sixteen numbers for each joint, or is NULL if they are all the identity.
static bool read_joints(const AnimationReader *reader, const json_t *joints,
                        const double *inverse_binds, Skin *skin) {
    size_t i;
    const json_t *index;
    json_array_foreach (joints, i, index) {
        if (!glb_find_item(reader->glb, "nodes", index, reader->report))
            return false;
        Joint joint = {.node = reader->node_indices[glb_unsigned(index, 0)],
                       .inverse_bind = AFFINE_IDENTITY};
        if (joint.node < 0)
            return rt_fail(reader->report, "joints[%zu] is not in the scene", i);
        if (inverse_binds)
            joint.inverse_bind = glb_affine_from_matrix(inverse_binds + 16 * i);
        PUSH(*skin, joint);
    }
    return true;
}

static bool read_skin(const AnimationReader *reader, const json_t *json, Skin *skin) {
    const json_t *joints = json_object_get(json, "joints");
    size_t joint_count = json_array_size(joints);
    if (!glb_charge_memory(reader->glb, joint_count, sizeof(Joint), reader->report))
        return false;
    const json_t *matrices_index = json_object_get(json, "inverseBindMatrices");
    if (!matrices_index)
        return read_joints(reader, joints, NULL, skin);
    GltfAccessor matrices;
    if (!glb_read_accessor(reader->glb, matrices_index, &matrices, reader->report))
        return false;
    bool ok;
    if (matrices.component_count == 16 && matrices.element_count >= joint_count)
        ok = read_joints(reader, joints, matrices.values, skin);
    else
        ok = rt_fail(reader->report, "inverseBindMatrices has the wrong type or count");
    free(matrices.values);
    return ok;
}

static bool read_node_skin(const AnimationReader *reader, const json_t *skin_index, Node *node) {
    const json_t *json = glb_find_item(reader->glb, "skins", skin_index, reader->report);
    if (!json || !read_skin(reader, json, &node->skin))
        return rt_fail_in(reader->report, "skin");
    Mesh mesh = model_node_mesh(reader->model, node);
    for (size_t p = 0; p < mesh.primitive_count; p++) {
        const Primitive *primitive = &reader->model->primitives.items[mesh.first_primitive + p];
        for (size_t i = 0; i < primitive->vertices.count * primitive->joints_per_vertex; i++) {
            if (primitive->joint_weights[i].joint >= node->skin.count)
                return rt_fail(reader->report, "its mesh names a joint that its skin lacks");
        }
    }
    return true;
}

// Gives the node a weight for each morph target: its own, or else its mesh's, or else 0.
static bool read_node_morph_weights(const AnimationReader *reader, const json_t *json, Node *node) {
    const json_t *weights = json_object_get(json, "weights");
    if (!weights) {
        const json_t *mesh_json =
            glb_find_item(reader->glb, "meshes", json_object_get(json, "mesh"), reader->report);
        weights = json_object_get(mesh_json, "weights");
    }
    Mesh mesh = model_node_mesh(reader->model, node);
    for (size_t p = 0; p < mesh.primitive_count; p++) {
        const Primitive *primitive = &reader->model->primitives.items[mesh.first_primitive + p];
        for (size_t i = node->morph_weights.count; i < primitive->morph_target_count; i++)
            PUSH(node->morph_weights, json_number_value(json_array_get(weights, i)));
    }
    return glb_charge_memory(reader->glb, node->morph_weights.count, sizeof(double),
                             reader->report);
}

static bool check_keys(const GltfAccessor *times, const GltfAccessor *values, size_t key_stride,
                       Report *report) {
    if (times->component_count != 1 || !times->element_count ||
        values->element_count * values->component_count != times->element_count * key_stride)
        return rt_fail(report, "its times and values do not match");
    for (size_t key = 1; key < times->element_count; key++) {
        if (times->values[key] < times->values[key - 1])
            return rt_fail(report, "its times run backwards");
    }
    return true;
}

// For a channel that has its interpolation and its number of components.
static bool read_keys(const AnimationReader *reader, const json_t *sampler,
                      AnimationChannel *channel) {
    const Glb *glb = reader->glb;
    GltfAccessor times = {0}, values = {0};
    bool ok = glb_read_accessor(glb, json_object_get(sampler, "input"), &times, reader->report) &&
              glb_read_accessor(glb, json_object_get(sampler, "output"), &values, reader->report) &&
              check_keys(&times, &values, animation_channel_key_stride(channel), reader->report);
    if (!ok) {
        free(times.values);
        free(values.values);
        return false;
    }
    channel->key_count = times.element_count;
    channel->times = times.values;
    channel->values = values.values;
    return true;
}

// The first node whose camera's field of view a channel's target points at, or -1.
static int find_fov_target_node(const AnimationReader *reader, const json_t *target) {
    const json_t *extension = glb_extension(target, GLTF_POINTER_EXTENSION);
    if (!extension)
        return -1;
    size_t i;
    const json_t *node;
    json_array_foreach (json_object_get(reader->glb->json, "nodes"), i, node) {
        char pointer[64];
        snprintf(pointer, sizeof pointer, GLTF_FOV_POINTER_FORMAT,
                 (int)glb_unsigned(json_object_get(node, "camera"), SIZE_MAX));
        if (reader->node_indices[i] >= 0 && glb_string_equals(extension, "pointer", pointer))
            return reader->node_indices[i];
    }
    return -1;
}

// Sets the channel's path and node. The node is -1 if the target is outside the scene, or is
// something that Retake does not animate.
static bool read_target(const AnimationReader *reader, const json_t *target,
                        AnimationChannel *channel) {
    const json_t *node_index = json_object_get(target, "node");
    for (AnimationPath path = 0; node_index && path < ANIMATION_PATH_FOV; path++) {
        if (!glb_string_equals(target, "path", gltf_animation_path_names[path]))
            continue;
        if (!glb_find_item(reader->glb, "nodes", node_index, reader->report))
            return false;
        channel->path = path;
        channel->node = reader->node_indices[glb_unsigned(node_index, 0)];
        return true;
    }
    // Any other target is either a camera's field of view, or gets the node -1.
    channel->path = ANIMATION_PATH_FOV;
    channel->node = find_fov_target_node(reader, target);
    return true;
}

static size_t count_components(const Node *node, AnimationPath path) {
    switch (path) {
    case ANIMATION_PATH_FOV:
        return 1;
    case ANIMATION_PATH_WEIGHTS:
        return node->morph_weights.count;
    case ANIMATION_PATH_ROTATION:
        return 4;
    default:
        return 3;
    }
}

// Returns false if the sampler names an unknown interpolation.
static bool read_interpolation(const json_t *sampler, Interpolation *interpolation) {
    *interpolation = INTERPOLATION_LINEAR;
    if (!json_is_string(json_object_get(sampler, "interpolation")))
        return true;
    for (Interpolation known = 0; known <= INTERPOLATION_CUBIC_SPLINE; known++) {
        if (glb_string_equals(sampler, "interpolation", gltf_interpolation_names[known])) {
            *interpolation = known;
            return true;
        }
    }
    return false;
}

// Skips a channel that animates nothing that is drawn.
static bool read_channel(const AnimationReader *reader, const json_t *json, const json_t *samplers,
                         Animation *animation) {
    AnimationChannel channel = {0};
    if (!read_target(reader, json_object_get(json, "target"), &channel))
        return false;
    if (channel.node < 0)
        return true;
    channel.component_count =
        count_components(&reader->model->nodes.items[channel.node], channel.path);
    if (!channel.component_count)
        return true;
    const json_t *sampler =
        json_array_get(samplers, glb_unsigned(json_object_get(json, "sampler"), SIZE_MAX));
    if (!sampler || !read_interpolation(sampler, &channel.interpolation))
        return rt_fail(reader->report, "its sampler is missing, or has an unknown interpolation");
    if (!read_keys(reader, sampler, &channel))
        return false;
    PUSH(animation->channels, channel);
    animation->duration_seconds =
        fmax(animation->duration_seconds, channel.times[channel.key_count - 1]);
    return true;
}

static bool read_animation(const AnimationReader *reader, const json_t *json, size_t index) {
    char index_text[32];
    snprintf(index_text, sizeof index_text, "%zu", index);
    const char *name = json_string_value(json_object_get(json, "name"));
    Animation *animation = model_add_animation(reader->model, name && *name ? name : index_text);
    size_t i;
    const json_t *channel;
    json_array_foreach (json_object_get(json, "channels"), i, channel) {
        if (!read_channel(reader, channel, json_object_get(json, "samplers"), animation))
            return rt_fail_in(reader->report, "animations[%zu].channels[%zu]", index, i);
    }
    return true;
}

static bool has_only_constant_channels(const Animation *animation) {
    EACH (channel, animation->channels) {
        if (!animation_channel_is_constant(channel))
            return false;
    }
    return true;
}

// `claimed_paths` has, for each node, a bit for each AnimationPath that another animation drives.
// Marks the animation as overridden if it needs one of those, and otherwise adds its own.
static void claim_paths(Animation *animation, unsigned *claimed_paths) {
    EACH (channel, animation->channels) {
        if (claimed_paths[channel->node] & 1U << channel->path) {
            animation->is_overridden = true;
            return;
        }
    }
    EACH (channel, animation->channels)
        claimed_paths[channel->node] |= 1U << channel->path;
}

static void mark_overridden_animations(Model *model) {
    unsigned *claimed_paths = rt_alloc(model->nodes.count, sizeof *claimed_paths);
    EACH (animation, model->animations) {
        animation->is_constant = has_only_constant_channels(animation);
        if (!animation->is_constant)
            claim_paths(animation, claimed_paths);
    }
    EACH (animation, model->animations) {
        if (animation->is_constant)
            claim_paths(animation, claimed_paths);
    }
    free(claimed_paths);
}

static bool read_node_deformers(const AnimationReader *reader, const json_t *json, Node *node) {
    if (node->mesh < 0)
        return true;
    if (!read_node_morph_weights(reader, json, node))
        return false;
    const json_t *skin_index = json_object_get(json, "skin");
    return !skin_index || read_node_skin(reader, skin_index, node);
}

bool gltf_read_skins_and_animations(const Glb *glb, const int *node_indices, Model *model,
                                    Report *report) {
    const AnimationReader reader = {
        .glb = glb, .node_indices = node_indices, .model = model, .report = report};
    size_t i;
    const json_t *json;
    json_array_foreach (json_object_get(glb->json, "nodes"), i, json) {
        if (node_indices[i] < 0)
            continue;
        if (!read_node_deformers(&reader, json, &model->nodes.items[node_indices[i]]))
            return rt_fail_in(report, "nodes[%zu]", i);
    }
    json_array_foreach (json_object_get(glb->json, "animations"), i, json) {
        if (!read_animation(&reader, json, i))
            return false;
    }
    mark_overridden_animations(model);
    return true;
}
