#include "model/gltf_animation.h"

#include "base/word_list.h"

typedef struct {
    const Glb *glb;
    const int *nodes;
    Model *model;
    Report *report;
} Reader;

// Leaves `values` NULL if `object` lacks the key.
static bool read_list(const Glb *glb, const json_t *object, const char *key, size_t count,
                      size_t components, double **values, Report *report) {
    GltfAccessor accessor = {0};
    const json_t *number = json_object_get(object, key);
    bool valid =
        !number || (glb_read_accessor(glb, number, &accessor, report) &&
                    ((accessor.element_count == count && accessor.component_count == components) ||
                     rt_fail(report, "%s has the wrong type or count", key)));
    *values = accessor.values;
    return valid;
}

static bool read_pull_set(const Glb *glb, const json_t *attributes, size_t set,
                          Primitive *primitive, Report *report) {
    char joints_key[32], weights_key[32];
    snprintf(joints_key, sizeof joints_key, "JOINTS_%zu", set);
    snprintf(weights_key, sizeof weights_key, "WEIGHTS_%zu", set);
    size_t count = primitive->vertices.count;
    double *joints = NULL, *weights = NULL;
    bool valid = read_list(glb, attributes, joints_key, count, 4, &joints, report) &&
                 read_list(glb, attributes, weights_key, count, 4, &weights, report) &&
                 ((joints && weights) || rt_fail(report, "%s has no %s", joints_key, weights_key));
    for (size_t i = 0; valid && i < 4 * count; i++) {
        if (weights[i] > 0)
            primitive->joint_weights[i / 4 * primitive->joints_per_vertex + 4 * set + i % 4] =
                (JointWeight){(uint32_t)clamp(joints[i], 0, UINT32_MAX), (float)weights[i]};
    }
    free(joints);
    free(weights);
    return valid;
}

static bool read_pulls(const Glb *glb, const json_t *attributes, Primitive *primitive,
                       Report *report) {
    size_t sets = 0;
    for (char key[32];; sets++) {
        snprintf(key, sizeof key, "JOINTS_%zu", sets);
        if (!json_object_get(attributes, key))
            break;
    }
    if (!glb_charge_memory(glb, primitive->vertices.count, 4 * sets * sizeof(JointWeight), report))
        return false;
    primitive->joints_per_vertex = 4 * sets;
    primitive->joint_weights =
        rt_alloc(primitive->vertices.count * primitive->joints_per_vertex, sizeof(JointWeight));
    bool valid = true;
    for (size_t set = 0; valid && set < sets; set++)
        valid = read_pull_set(glb, attributes, set, primitive, report);
    return valid;
}

static bool read_morph(const Glb *glb, const json_t *json, size_t count, MorphDelta *shifts,
                       Report *report) {
    double *positions = NULL, *normals = NULL;
    bool valid = read_list(glb, json, "POSITION", count, 3, &positions, report) &&
                 read_list(glb, json, "NORMAL", count, 3, &normals, report);
    for (size_t i = 0; valid && i < count; i++) {
        if (positions)
            vec_to_floats(vec_load(positions + 3 * i), shifts[i].position);
        if (normals)
            vec_to_floats(vec_load(normals + 3 * i), shifts[i].normal);
    }
    free(positions);
    free(normals);
    return valid;
}

bool gltf_read_deformers(const Glb *glb, const json_t *json, Primitive *primitive, Report *report) {
    const json_t *targets = json_object_get(json, "targets"), *target;
    size_t count = primitive->vertices.count, i;
    primitive->morph_target_count = json_array_size(targets);
    if (!glb_charge_memory(glb, count, primitive->morph_target_count * sizeof(MorphDelta), report))
        return false;
    primitive->morph_deltas = rt_alloc(primitive->morph_target_count * count, sizeof(MorphDelta));
    json_array_foreach (targets, i, target) {
        if (!read_morph(glb, target, count, primitive->morph_deltas + i * count, report))
            return rt_fail_in(report, "targets[%zu]", i);
    }
    return read_pulls(glb, json_object_get(json, "attributes"), primitive, report);
}

static bool read_skin(const Reader *reader, const json_t *json, Skin *skin) {
    const json_t *binds = json_object_get(json, "inverseBindMatrices"), *number;
    const json_t *joints = json_object_get(json, "joints");
    if (!glb_charge_memory(reader->glb, json_array_size(joints), sizeof(Joint), reader->report))
        return false;
    GltfAccessor matrices = {0};
    bool valid =
        !binds ||
        (glb_read_accessor(reader->glb, binds, &matrices, reader->report) &&
         ((matrices.component_count == 16 && matrices.element_count >= json_array_size(joints)) ||
          rt_fail(reader->report, "inverseBindMatrices has the wrong type or count")));
    size_t i;
    json_array_foreach (joints, i, number) {
        valid = valid && glb_find_item(reader->glb, "nodes", number, reader->report) &&
                (reader->nodes[glb_unsigned(number, 0)] >= 0 ||
                 rt_fail(reader->report, "joints[%zu] is not in the scene", i));
        if (valid)
            PUSH(*skin, (Joint){reader->nodes[glb_unsigned(number, 0)],
                                binds ? glb_affine_from_matrix(matrices.values + 16 * i)
                                      : AFFINE_IDENTITY});
    }
    free(matrices.values);
    return valid;
}

static bool attach_skin(const Reader *reader, const json_t *number, Node *node) {
    const Model *model = reader->model;
    const json_t *json = glb_find_item(reader->glb, "skins", number, reader->report);
    if (!json || !read_skin(reader, json, &node->skin))
        return rt_fail_in(reader->report, "skin");
    Mesh mesh = model->meshes.items[node->mesh];
    for (size_t p = mesh.first_primitive; p < mesh.first_primitive + mesh.primitive_count; p++) {
        const Primitive *primitive = &model->primitives.items[p];
        for (size_t i = 0; i < primitive->vertices.count * primitive->joints_per_vertex; i++) {
            if (primitive->joint_weights[i].joint >= node->skin.count)
                return rt_fail(reader->report, "its mesh names a joint that its skin lacks");
        }
    }
    return true;
}

static bool attach_weights(const Reader *reader, const json_t *json, Node *node) {
    Mesh mesh = reader->model->meshes.items[node->mesh];
    const json_t *given = json_object_get(json, "weights");
    if (!given)
        given = json_object_get(
            glb_find_item(reader->glb, "meshes", json_object_get(json, "mesh"), reader->report),
            "weights");
    for (size_t p = mesh.first_primitive; p < mesh.first_primitive + mesh.primitive_count; p++) {
        while (node->morph_weights.count < reader->model->primitives.items[p].morph_target_count)
            PUSH(node->morph_weights,
                 json_number_value(json_array_get(given, node->morph_weights.count)));
    }
    return glb_charge_memory(reader->glb, node->morph_weights.count, sizeof(double),
                             reader->report);
}

static bool read_keys(const Reader *reader, const json_t *sampler, AnimationChannel *channel) {
    GltfAccessor times = {0}, values = {0};
    bool read =
        glb_read_accessor(reader->glb, json_object_get(sampler, "input"), &times, reader->report) &&
        glb_read_accessor(reader->glb, json_object_get(sampler, "output"), &values, reader->report);
    channel->key_count = times.element_count;
    channel->times = times.values;
    channel->values = values.values;
    if (!read)
        return false;
    size_t numbers =
        channel->component_count * (channel->interpolation == INTERPOLATION_CUBIC_SPLINE ? 3 : 1);
    if (times.component_count != 1 || !times.element_count ||
        values.element_count * values.component_count != times.element_count * numbers)
        return rt_fail(reader->report, "its times and values do not match");
    for (size_t key = 1; key < times.element_count; key++) {
        if (times.values[key] < times.values[key - 1])
            return rt_fail(reader->report, "its times run backwards");
    }
    return true;
}

// The first node whose camera's field of view the target points at, or -1.
static int zoomed_node(const Reader *reader, const json_t *target) {
    const json_t *node, *extension = glb_extension(target, GLTF_POINTER_EXTENSION);
    size_t i;
    json_array_foreach (extension ? json_object_get(reader->glb->json, "nodes") : NULL, i, node) {
        char pointer[64];
        snprintf(pointer, sizeof pointer, GLTF_FOV_POINTER_FORMAT,
                 glb_unsigned(json_object_get(node, "camera"), SIZE_MAX));
        if (reader->nodes[i] >= 0 && glb_string_equals(extension, "pointer", pointer))
            return reader->nodes[i];
    }
    return -1;
}

static bool read_channel(const Reader *reader, const json_t *json, const json_t *samplers,
                         Animation *animation) {
    const json_t *target = json_object_get(json, "target"),
                 *number = json_object_get(target, "node");
    int path = rt_word_list_find("translation|rotation|scale|weights",
                                 json_string_value(json_object_get(target, "path")));
    path = number && path >= 0 ? path : ANIMATION_PATH_FOV;
    if (path != ANIMATION_PATH_FOV && !glb_find_item(reader->glb, "nodes", number, reader->report))
        return false;
    int node = path == ANIMATION_PATH_FOV ? zoomed_node(reader, target)
                                          : reader->nodes[glb_unsigned(number, 0)];
    size_t width = node < 0                     ? 0
                   : path == ANIMATION_PATH_FOV ? 1
                   : path == ANIMATION_PATH_WEIGHTS
                       ? reader->model->nodes.items[node].morph_weights.count
                   : path == ANIMATION_PATH_ROTATION ? 4
                                                     : 3;
    if (!width)
        return true; // nothing that is drawn could show it
    const json_t *sampler =
        json_array_get(samplers, glb_unsigned(json_object_get(json, "sampler"), SIZE_MAX));
    const char *name = json_string_value(json_object_get(sampler, "interpolation"));
    int interpolation = rt_word_list_find("LINEAR|STEP|CUBICSPLINE", name ? name : "LINEAR");
    if (!sampler || interpolation < 0)
        return rt_fail(reader->report, "its sampler is missing, or has an unknown interpolation");
    AnimationChannel channel = {node, (AnimationPath)path, (Interpolation)interpolation,
                                .component_count = width};
    bool valid = read_keys(reader, sampler, &channel);
    PUSH(animation->channels, channel);
    if (valid)
        animation->duration_seconds =
            fmax(animation->duration_seconds, channel.times[channel.key_count - 1]);
    return valid;
}

static bool read_animation(const Reader *reader, const json_t *json, size_t number) {
    const char *name = json_string_value(json_object_get(json, "name"));
    PUSH(reader->model->animations,
         (Animation){name && *name ? rt_copy_text(name) : rt_format("%zu", number)});
    const json_t *channel;
    size_t i;
    json_array_foreach (json_object_get(json, "channels"), i, channel) {
        if (!read_channel(reader, channel, json_object_get(json, "samplers"),
                          &reader->model->animations.items[number]))
            return rt_fail_in(reader->report, "animations[%zu].channels[%zu]", number, i);
    }
    return true;
}

// `taken` has, by node, a bit for each path that a clip already sets.
static void claim_paths(Animation *clip, unsigned *taken) {
    EACH (channel, clip->channels)
        clip->is_overridden |= taken[channel->node] >> channel->path & 1;
    EACH (channel, clip->channels)
        taken[channel->node] |= clip->is_overridden ? 0 : 1U << channel->path;
}

static void mark_clashes(Model *model) {
    unsigned *taken = rt_alloc(model->nodes.count, sizeof *taken);
    EACH (clip, model->animations) {
        clip->is_constant = true;
        EACH (channel, clip->channels)
            clip->is_constant &= animation_channel_is_constant(channel);
        if (!clip->is_constant)
            claim_paths(clip, taken);
    }
    EACH (clip, model->animations) {
        if (clip->is_constant)
            claim_paths(clip, taken);
    }
    free(taken);
}

bool gltf_read_skins_and_animations(const Glb *glb, const int *nodes, Model *model,
                                    Report *report) {
    const Reader reader = {glb, nodes, model, report};
    const json_t *json;
    size_t i;
    json_array_foreach (json_object_get(glb->json, "nodes"), i, json) {
        Node *node = nodes[i] < 0 ? NULL : &model->nodes.items[nodes[i]];
        if (!node || node->mesh < 0)
            continue;
        const json_t *skin = json_object_get(json, "skin");
        if (!attach_weights(&reader, json, node) || (skin && !attach_skin(&reader, skin, node)))
            return rt_fail_in(report, "nodes[%zu]", i);
    }
    json_array_foreach (json_object_get(glb->json, "animations"), i, json) {
        if (!read_animation(&reader, json, i))
            return false;
    }
    mark_clashes(model);
    return true;
}
