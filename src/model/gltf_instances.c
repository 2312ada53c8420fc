// Turns the instances of a mesh into nodes, which the renderer batches again.
#include "model/gltf_instances.h"

enum { TRANSLATION, ROTATION, SCALE, INSTANCE_ATTRIBUTE_COUNT };

static const struct {
    const char *name;
    size_t component_count;
} instance_attributes[] = {
    [TRANSLATION] = {"TRANSLATION", 3}, [ROTATION] = {"ROTATION", 4}, [SCALE] = {"SCALE", 3}};

// An absent attribute has no values. `*count` is 0 if all are absent.
static bool read_attributes(const Glb *glb, const json_t *attributes,
                            GltfAccessor accessors[INSTANCE_ATTRIBUTE_COUNT], size_t *count,
                            Report *report) {
    for (size_t i = 0; i < INSTANCE_ATTRIBUTE_COUNT; i++) {
        const json_t *index = json_object_get(attributes, instance_attributes[i].name);
        if (!index)
            continue;
        if (!glb_read_accessor(glb, index, &accessors[i], report))
            return false;
        if (accessors[i].component_count != instance_attributes[i].component_count ||
            !accessors[i].element_count || (*count && accessors[i].element_count != *count))
            return rt_fail(report, "its instances' %s has the wrong type or count",
                           instance_attributes[i].name);
        *count = accessors[i].element_count;
    }
    return true;
}

static Transform instance_transform(const GltfAccessor *accessors, size_t index) {
    Transform pose = {.rotation = QUAT_IDENTITY, .scale = UNIT_SCALE};
    if (accessors[TRANSLATION].values)
        pose.position = vec_load(accessors[TRANSLATION].values + 3 * index);
    if (accessors[ROTATION].values)
        pose.rotation = quat_normalize(quat_load(accessors[ROTATION].values + 4 * index));
    if (accessors[SCALE].values)
        pose.scale = vec_load(accessors[SCALE].values + 3 * index);
    return pose;
}

static Node make_instance(const Node *original, int parent, Transform pose) {
    Node instance = {.parent = parent,
                     .mesh = original->mesh,
                     .local_transform = rt_affine_compose(pose.position, pose.rotation, pose.scale),
                     .rest_pose = pose,
                     .casts_no_shadow = original->casts_no_shadow,
                     .is_billboard = original->is_billboard};
    EACH (weight, original->morph_weights)
        PUSH(instance.morph_weights, *weight);
    return instance;
}

bool gltf_add_instances(const Glb *glb, const json_t *json, int node, Model *model,
                        Report *report) {
    const json_t *attributes =
        json_object_get(glb_extension(json, GLTF_INSTANCING_EXTENSION), "attributes");
    const Node original = model->nodes.items[node];
    if (!attributes || original.mesh < 0)
        return true;
    GltfAccessor accessors[INSTANCE_ATTRIBUTE_COUNT] = {0};
    size_t count = 0;
    const bool ok =
        read_attributes(glb, attributes, accessors, &count, report) &&
        glb_charge_memory(glb, count, sizeof(Node) + original.morph_weights.count * sizeof(double),
                          report);
    for (size_t i = 0; ok && i < count; i++) {
        model->nodes.items[node].mesh = -1;
        model_adopt_node(model, make_instance(&original, node, instance_transform(accessors, i)));
    }
    for (size_t i = 0; i < INSTANCE_ATTRIBUTE_COUNT; i++)
        free(accessors[i].values);
    return ok;
}
