#include "model/animation.h"

#include <retake/feel.h>

// Between two keys, which are one and the same where the channel holds.
typedef struct {
    size_t key, next;
    double share, seconds;
} Stretch;

static Stretch stretch_at(const AnimationChannel *channel, double time) {
    size_t key = 0;
    for (size_t end = channel->key_count; end - key > 1;) {
        size_t middle = (key + end) / 2;
        // Keys are floats, so a time that is meant to be a key's can fall just short of it.
        *((float)time >= channel->times[middle] ? &key : &end) = middle;
    }
    if (key + 1 == channel->key_count || time <= channel->times[key] ||
        channel->interpolation == INTERPOLATION_STEP)
        return (Stretch){key, key};
    double seconds = channel->times[key + 1] - channel->times[key];
    return (Stretch){key, key + 1, (time - channel->times[key]) / seconds, seconds};
}

static void channel_values(const AnimationChannel *channel, Stretch stretch, double *values) {
    bool cubic = channel->interpolation == INTERPOLATION_CUBIC_SPLINE;
    size_t width = channel->component_count, stride = cubic ? 3 * width : width;
    const double *from = channel->values + stretch.key * stride;
    const double *to = channel->values + stretch.next * stride;
    double u = stretch.share;
    for (size_t i = 0; i < width; i++) {
        if (cubic)
            values[i] = from[width + i] + (to[width + i] - from[width + i]) * smooth_step(u) +
                        stretch.seconds * u * (1 - u) * (from[2 * width + i] * (1 - u) - to[i] * u);
        else
            values[i] = from[i] + (to[i] - from[i]) * u;
    }
}

static Quat channel_rotation(const AnimationChannel *channel, Stretch stretch) {
    if (channel->interpolation == INTERPOLATION_LINEAR)
        return retake_slerp(quat_normalize(quat_load(channel->values + 4 * stretch.key)),
                            quat_normalize(quat_load(channel->values + 4 * stretch.next)),
                            stretch.share);
    double values[4] = {0};
    channel_values(channel, stretch, values);
    return quat_normalize(quat_load(values));
}

void animation_sample_transforms(const Animation *animation, double time, Transform *nodes) {
    EACH (channel, animation->channels) {
        Transform *node = &nodes[channel->node];
        Stretch stretch = stretch_at(channel, time);
        if (channel->path == ANIMATION_PATH_ROTATION) {
            node->rotation = channel_rotation(channel, stretch);
        } else if (channel->path < ANIMATION_PATH_WEIGHTS) {
            double values[3] = {0};
            channel_values(channel, stretch, values);
            *(channel->path == ANIMATION_PATH_SCALE ? &node->scale : &node->position) =
                vec_load(values);
        }
    }
}

static void overwrite(const Animation *animation, double time, int node, AnimationPath path,
                      double *values) {
    EACH (channel, animation->channels) {
        if (channel->node == node && channel->path == path)
            channel_values(channel, stretch_at(channel, time), values);
    }
}

void animation_sample_morph_weights(const Animation *animation, double time, int node,
                                    double *weights) {
    overwrite(animation, time, node, ANIMATION_PATH_WEIGHTS, weights);
}

void animation_sample_fov(const Animation *animation, double time, int node, double *radians) {
    overwrite(animation, time, node, ANIMATION_PATH_FOV, radians);
}

AnimationChannel *animation_add_channel(Animation *animation, int node, AnimationPath path,
                                        size_t keys, size_t width) {
    PUSH(animation->channels, (AnimationChannel){node, path, INTERPOLATION_LINEAR, keys, width,
                                                 rt_alloc(keys, sizeof(double)),
                                                 rt_alloc(keys * width, sizeof(double))});
    return &animation->channels.items[animation->channels.count - 1];
}

bool animation_channel_steps_between(const AnimationChannel *channel, double from, double to) {
    if (channel->interpolation != INTERPOLATION_STEP)
        return false;
    const double *before =
        channel->values + stretch_at(channel, from).key * channel->component_count;
    const double *after = channel->values + stretch_at(channel, to).key * channel->component_count;
    bool differ = false;
    for (size_t i = 0; i < channel->component_count; i++)
        differ |= before[i] != after[i];
    return differ;
}

// Exporters that bake every frame leave rounding noise in a value that holds.
bool animation_channel_is_constant(const AnimationChannel *channel) {
    bool cubic = channel->interpolation == INTERPOLATION_CUBIC_SPLINE;
    size_t width = channel->component_count, stride = cubic ? 3 * width : width;
    const double *first = channel->values + (cubic ? width : 0);
    for (size_t key = 0; channel->key_count > 1 && key < channel->key_count; key++) {
        const double *own = first + key * stride;
        bool is_negated = channel->path == ANIMATION_PATH_ROTATION &&
                          quat_dot(quat_load(own), quat_load(first)) < 0;
        for (size_t i = 0; i < width; i++) {
            double slopes = cubic ? fabs((own - width)[i]) + fabs(own[width + i]) : 0;
            double change = fabs((is_negated ? -own[i] : own[i]) - first[i]);
            if (change + slopes > 1e-6 * fmax(1, fabs(first[i])))
                return false;
        }
    }
    return true;
}

static void channel_free(AnimationChannel *channel) {
    free(channel->times);
    free(channel->values);
}

void animation_remap_nodes(Animation *animation, const int *numbers) {
    size_t kept = 0;
    EACH (channel, animation->channels) {
        channel->node = numbers[channel->node];
        if (channel->node < 0)
            channel_free(channel);
        else
            animation->channels.items[kept++] = *channel;
    }
    animation->channels.count = kept;
}

void animation_free(Animation *animation) {
    EACH (channel, animation->channels)
        channel_free(channel);
    free(animation->channels.items);
    free(animation->name);
}

Transform transform_interpolate(Transform a, Transform b, double weight) {
    return (Transform){vec_lerp(a.position, b.position, weight),
                       retake_slerp(a.rotation, b.rotation, weight),
                       vec_lerp(a.scale, b.scale, weight)};
}
