// Samples a scene's bodies and morph weights. glTF cannot animate visibility, so whatever does not
// exist at some time gets a scale of zero, and stays where it was.
#include "export/scene_baker.h"

#include "export/scene_nodes.h"
#include "export/transform_keys.h"
#include "scene/deformer.h"

typedef struct {
    TransformKeys keys;
    Transform latest_transform; // in its parent's space
    bool has_rest_pose;         // its node has the transform with which it was first visible
} BakedBody;

struct SceneBaker {
    Model *model;
    const Scene *scene;
    SceneNodes nodes;
    BakedBody *bodies;
    KeyReducer *morph_weight_keys; // one for each of nodes.morphed_nodes
    Placement *placements;         // of each body, at the latest sample that showed the scene
    Deformer deformer;
};

SceneBaker *scene_baker_create(Model *model, const Scene *scene, bool includes_stage) {
    const SceneNodes nodes = scene_nodes_add(model, scene, includes_stage);
    SceneBaker *baker = rt_alloc(1, sizeof *baker);
    *baker = (SceneBaker){
        .model = model,
        .scene = scene,
        .nodes = nodes,
        .bodies = rt_alloc(scene->bodies.count, sizeof(BakedBody)),
        .morph_weight_keys = rt_alloc(nodes.morphed_nodes.count, sizeof(KeyReducer)),
        .placements = rt_alloc(scene->bodies.count, sizeof(Placement)),
    };
    for (size_t i = 0; i < scene->bodies.count; i++) {
        transform_keys_init(&baker->bodies[i].keys);
        baker->bodies[i].latest_transform.rotation = QUAT_IDENTITY;
    }
    for (size_t i = 0; i < nodes.morphed_nodes.count; i++)
        baker->morph_weight_keys[i] =
            (KeyReducer){.path = ANIMATION_PATH_WEIGHTS,
                         .component_count = nodes.morphed_nodes.items[i].morph_target_count};
    return baker;
}

void scene_baker_destroy(SceneBaker *baker) {
    if (!baker)
        return;
    for (size_t i = 0; i < baker->scene->bodies.count; i++)
        transform_keys_free(&baker->bodies[i].keys);
    for (size_t i = 0; i < baker->nodes.morphed_nodes.count; i++)
        key_reducer_free(&baker->morph_weight_keys[i]);
    free(baker->bodies);
    free(baker->morph_weight_keys);
    free(baker->nodes.morphed_nodes.items);
    free(baker->placements);
    deformer_free(&baker->deformer);
    free(baker);
}

const Scene *scene_baker_scene(const SceneBaker *baker) {
    return baker->scene;
}

static void update_local_transform(SceneBaker *baker, int body, const Placement *parent) {
    BakedBody *baked = &baker->bodies[body];
    Transform *transform = &baked->latest_transform;
    const Placement *placement = &baker->placements[body];
    const Affine world_to_parent = rt_affine_inverse(&parent->world);
    const Affine local = affine_mul(&world_to_parent, &placement->world);
    if (!placement->exists || affine_determinant(&local) == 0) {
        transform->scale = (Vec3){0};
        return;
    }
    rt_affine_decompose(&local, &transform->position, &transform->rotation, &transform->scale);
    if (!baked->has_rest_pose) {
        baker->model->nodes.items[baker->nodes.first_body_node + body].local_transform = local;
        baked->has_rest_pose = true;
    }
}

static void sample_body(SceneBaker *baker, int body, KeyTime time, bool is_scene_shown) {
    BakedBody *baked = &baker->bodies[body];
    const int parent_body =
        body == LEVEL_BODY ? LEVEL_BODY : baker->scene->bodies.items[body].parent;
    const Placement *parent = &baker->placements[parent_body];
    if (is_scene_shown && parent->exists)
        update_local_transform(baker, body, parent);
    else if (body == LEVEL_BODY)
        baked->latest_transform.scale = (Vec3){0}; // the level is the root, so this hides the scene
    else if (transform_keys_are_empty(&baked->keys))
        return; // a hidden ancestor hides it, and it has no transform to hold yet
    transform_keys_add_sample(&baked->keys, time, baked->latest_transform);
}

void scene_baker_add_sample(SceneBaker *baker, KeyTime time, const SampleTime *world_time) {
    if (world_time)
        scene_place_all_bodies(baker->scene, *world_time, baker->placements);
    for (int body = 0; body < (int)baker->scene->bodies.count; body++)
        sample_body(baker, body, time, world_time != NULL);
    // A hidden scene's weights are not seen, so any time serves for them.
    const SampleTime morph_time = world_time ? *world_time : sample_time_at(0);
    for (size_t i = 0; i < baker->nodes.morphed_nodes.count; i++) {
        deformer_set_pose(&baker->deformer, baker->scene, baker->nodes.morphed_nodes.items[i].part,
                          baker->placements, morph_time);
        key_reducer_add_sample(&baker->morph_weight_keys[i], time,
                               baker->deformer.morph_weights.items);
    }
}

void scene_baker_finish(SceneBaker *baker) {
    for (int body = 0; body < (int)baker->scene->bodies.count; body++) {
        BakedBody *baked = &baker->bodies[body];
        // A body that was never visible has no rest pose for a constant channel to fall back on.
        const ChannelFilter filter =
            baked->has_rest_pose ? KEEP_MOVING_CHANNELS : KEEP_ALL_CHANNELS;
        transform_keys_move_to_model(&baked->keys, baker->model,
                                     baker->nodes.first_body_node + body, filter);
    }
    for (size_t i = 0; i < baker->nodes.morphed_nodes.count; i++)
        key_reducer_move_to_channel(&baker->morph_weight_keys[i],
                                    &baker->model->animations.items[0],
                                    baker->nodes.morphed_nodes.items[i].node);
}
