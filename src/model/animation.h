// A model's animation clips, and their values at any time.
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

typedef struct {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
} Transform;

// Both in the order of glTF's names for them. A field of view, in radians, is an extension.
typedef enum {
    ANIMATION_PATH_TRANSLATION,
    ANIMATION_PATH_ROTATION,
    ANIMATION_PATH_SCALE,
    ANIMATION_PATH_WEIGHTS,
    ANIMATION_PATH_FOV
} AnimationPath;
typedef enum { INTERPOLATION_LINEAR, INTERPOLATION_STEP, INTERPOLATION_CUBIC_SPLINE } Interpolation;

typedef struct {
    int node;
    AnimationPath path;
    Interpolation interpolation;
    size_t key_count, component_count; // at least one key, of `width` numbers
    double *times;                     // never decreasing
    double *values; // a cubic key has three: the slope before it, itself, and the slope after
} AnimationChannel;

typedef struct {
    char *name; // one that has none is named by its number
    ARRAY(AnimationChannel) channels;
    double duration_seconds;
    bool is_constant; // each of its channels holds one value
    // It sets what a clip that does not clash sets too. Of two, the one that is not still wins,
    // and then the earlier.
    bool is_overridden;
} Animation;

// Overwrites what the clip animates: in a transform for each node, or in one node's morph weights.
// Outside its keys, a channel holds its ends.
void animation_sample_transforms(const Animation *animation, double time, Transform *nodes);
void animation_sample_morph_weights(const Animation *animation, double time, int node,
                                    double *weights);
void animation_sample_fov(const Animation *animation, double time, int node, double *radians);
// Adds a linear channel whose keys are all zero, to be filled in. Valid until the next is added.
AnimationChannel *animation_add_channel(Animation *animation, int node, AnimationPath path,
                                        size_t keys, size_t width);
bool animation_channel_is_constant(const AnimationChannel *channel);
// Whether a stepped channel changes its value after `from`, up to `to`.
bool animation_channel_steps_between(const AnimationChannel *channel, double from, double to);
// Gives node n the number `numbers[n]`, and drops its channels if that is -1.
void animation_remap_nodes(Animation *animation, const int *numbers);
void animation_free(Animation *animation);

Transform transform_interpolate(Transform a, Transform b, double weight);
