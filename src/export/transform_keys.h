// The keyframes of one node's translation, rotation and scale.
#pragma once

#include "export/key_reducer.h"
#include "model/model.h"

typedef struct {
    KeyReducer translation, rotation, scale;
} TransformKeys;

typedef enum { KEEP_MOVING_CHANNELS, KEEP_ALL_CHANNELS } ChannelFilter;

void transform_keys_init(TransformKeys *keys);
void transform_keys_free(TransformKeys *keys);

static inline bool transform_keys_are_empty(const TransformKeys *keys) {
    return keys->translation.times.count == 0;
}

void transform_keys_add_sample(TransformKeys *keys, KeyTime time, Transform transform);
// Moves the keys into channels for `node`, in the model's first animation.
void transform_keys_move_to_model(TransformKeys *keys, Model *model, int node,
                                  ChannelFilter filter);
