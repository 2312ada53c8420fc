// Splits sampled transforms into three animation channels.
#include "export/transform_keys.h"

void transform_keys_init(TransformKeys *keys) {
    *keys = (TransformKeys){
        .translation = {.path = ANIMATION_PATH_TRANSLATION, .component_count = 3},
        .rotation = {.path = ANIMATION_PATH_ROTATION, .component_count = 4},
        .scale = {.path = ANIMATION_PATH_SCALE, .component_count = 3},
    };
}

void transform_keys_free(TransformKeys *keys) {
    key_reducer_free(&keys->translation);
    key_reducer_free(&keys->rotation);
    key_reducer_free(&keys->scale);
}

void transform_keys_add_sample(TransformKeys *keys, KeyTime time, Transform transform) {
    double value[4];
    vec_store(transform.position, value);
    key_reducer_add_sample(&keys->translation, time, value);
    quat_store(transform.rotation, value);
    key_reducer_add_sample(&keys->rotation, time, value);
    vec_store(transform.scale, value);
    key_reducer_add_sample(&keys->scale, time, value);
}

static void remove_shear(Affine *affine) {
    Transform parts;
    // The parts are filled in either way. False means that they do not reproduce the matrix.
    if (!rt_affine_decompose(affine, &parts.position, &parts.rotation, &parts.scale))
        *affine = rt_affine_compose(parts.position, parts.rotation, parts.scale);
}

void transform_keys_move_to_model(TransformKeys *keys, Model *model, int node,
                                  ChannelFilter filter) {
    if (transform_keys_are_empty(keys))
        return;
    KeyReducer *const reducers[] = {&keys->translation, &keys->rotation, &keys->scale};
    for (size_t i = 0; i < COUNT_OF(reducers); i++) {
        if (filter == KEEP_MOVING_CHANNELS && !key_reducer_has_motion(reducers[i]))
            continue;
        key_reducer_move_to_channel(reducers[i], &model->animations.items[0], node);
        // glTF allows no shear in a node that is animated.
        remove_shear(&model->nodes.items[node].local_transform);
    }
}
