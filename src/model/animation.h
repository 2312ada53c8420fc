// A model's keyframe animations, as glTF has them, and their values at any time.
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

// A node's place in its parent's space.
typedef struct {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
} Transform;

// The property of a node that a channel animates.
typedef enum {
    ANIMATION_PATH_TRANSLATION,
    ANIMATION_PATH_ROTATION,
    ANIMATION_PATH_SCALE,
    ANIMATION_PATH_WEIGHTS, // of morph targets
    ANIMATION_PATH_FOV,     // a camera's vertical field of view, in radians; an extension to glTF
} AnimationPath;

typedef enum { INTERPOLATION_LINEAR, INTERPOLATION_STEP, INTERPOLATION_CUBIC_SPLINE } Interpolation;

// The keyframes of one property of one node.
typedef struct {
    int node;
    AnimationPath path;
    Interpolation interpolation;
    size_t key_count;       // at least 1
    size_t component_count; // of one value: 3 for a translation, 4 for a rotation
    double *times;          // seconds, never decreasing
    // One value for each key. A cubic spline has three: the in-tangent, the value, the out-tangent.
    double *values;
} AnimationChannel;

typedef struct {
    char *name; // its index in the file, if the file gives it no name
    ARRAY(AnimationChannel) channels;
    double duration_seconds;
    bool is_constant; // none of its channels ever changes value
    // Whether it must be left out when all of a model's animations play at once, because another
    // animates the same property. An animation that changes wins over a constant one, and otherwise
    // the earlier of the two wins.
    bool is_overridden;
} Animation;

// The three sampling functions overwrite only what the animation has channels for. `time` is in
// seconds, and a channel holds its first and last values outside its keys.
// `node_transforms` has an entry for each node of the model.
void animation_sample_transforms(const Animation *animation, double time,
                                 Transform *node_transforms);
void animation_sample_morph_weights(const Animation *animation, double time, int node,
                                    double *weights);
void animation_sample_fov(const Animation *animation, double time, int node, double *fov_radians);

// Adds a linear channel whose times and values are zero, for the caller to fill in. The pointer is
// valid until the next channel is added.
AnimationChannel *animation_add_channel(Animation *animation, int node, AnimationPath path,
                                        size_t key_count, size_t component_count);
// How many numbers of `values` belong to each key.
size_t animation_channel_key_stride(const AnimationChannel *channel);
bool animation_channel_is_constant(const AnimationChannel *channel);
// Whether the channel is stepped, and has different values at the two times.
bool animation_channel_steps_between(const AnimationChannel *channel, double from_time,
                                     double to_time);
// Points the channels of node n at `new_indices[n]`, and drops them if that is -1.
void animation_remap_nodes(Animation *animation, const int *new_indices);
void animation_free(Animation *animation);

// Gives `a` at a weight of 0, and `b` at 1. The rotation goes the short way.
Transform transform_interpolate(Transform a, Transform b, double weight);
