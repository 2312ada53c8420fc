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
typedef enum { PATH_POSITION, PATH_ROTATION, PATH_SCALE, PATH_WEIGHTS, PATH_FOV } Path;
typedef enum { KEYS_LINEAR, KEYS_STEP, KEYS_CUBIC } Interpolation;

typedef struct {
    int node;
    Path path;
    Interpolation interpolation;
    size_t keys, width; // at least one key, of `width` numbers
    double *times;      // never decreasing
    double *values;     // a cubic key has three: the slope before it, itself, and the slope after
} Channel;

typedef struct {
    char *name; // one that has none is named by its number
    ARRAY(Channel) channels;
    double seconds;
    bool is_still; // each of its channels holds one value
    // It sets what a clip that does not clash sets too. Of two, the one that is not still wins,
    // and then the earlier.
    bool clashes;
} Animation;

// Overwrites what the clip animates: in a transform for each node, or in one node's morph weights.
// Outside its keys, a channel holds its ends.
void animation_pose(const Animation *animation, double time, Transform *nodes);
void animation_weights(const Animation *animation, double time, int node, double *weights);
void animation_fov(const Animation *animation, double time, int node, double *radians);
// Adds a linear channel whose keys are all zero, to be filled in. Valid until the next is added.
Channel *animation_add_channel(Animation *animation, int node, Path path, size_t keys,
                               size_t width);
bool channel_is_constant(const Channel *channel);
// Whether a stepped channel changes its value after `from`, up to `to`.
bool channel_jumps(const Channel *channel, double from, double to);
// Gives node n the number `numbers[n]`, and drops its channels if that is -1.
void animation_renumber(Animation *animation, const int *numbers);
void animation_free(Animation *animation);

Transform transform_mix(Transform a, Transform b, double weight);
