// Sampling and editing keyframe animations.
#include "model/animation.h"

#include <assert.h>
#include <retake/feel.h>

#include "base/search.h"

// Where a time falls between two keys. Where the channel holds a value, both keys are the same.
typedef struct {
    size_t key, next_key;
    double fraction;         // from 0 at `key` to 1 at `next_key`
    double duration_seconds; // between the two keys
} KeyInterval;

static KeyInterval find_key_interval(const AnimationChannel *channel, double time) {
    SortedKeys times = {
        .first = channel->times, .count = channel->key_count, .stride_bytes = sizeof(double)};
    // A file's key times are floats, so a double that is meant to equal one can fall just short.
    size_t key = keys_last_at_or_before(times, (float)time);
    bool holds_value = key + 1 == channel->key_count || time <= channel->times[key] ||
                       channel->interpolation == INTERPOLATION_STEP;
    if (holds_value)
        return (KeyInterval){.key = key, .next_key = key};
    double duration_seconds = channel->times[key + 1] - channel->times[key];
    return (KeyInterval){.key = key,
                         .next_key = key + 1,
                         .fraction = (time - channel->times[key]) / duration_seconds,
                         .duration_seconds = duration_seconds};
}

size_t animation_channel_key_stride(const AnimationChannel *channel) {
    bool has_tangents = channel->interpolation == INTERPOLATION_CUBIC_SPLINE;
    return has_tangents ? 3 * channel->component_count : channel->component_count;
}

// Skips the in-tangent of a cubic key.
static const double *key_value(const AnimationChannel *channel, size_t key) {
    const double *numbers = channel->values + key * animation_channel_key_stride(channel);
    if (channel->interpolation == INTERPOLATION_CUBIC_SPLINE)
        return numbers + channel->component_count;
    return numbers;
}

static void interpolate_value(const AnimationChannel *channel, KeyInterval interval,
                              double *value) {
    size_t count = channel->component_count;
    const double *from = key_value(channel, interval.key);
    const double *to = key_value(channel, interval.next_key);
    double t = interval.fraction;
    if (channel->interpolation != INTERPOLATION_CUBIC_SPLINE) {
        for (size_t i = 0; i < count; i++)
            value[i] = from[i] + (to[i] - from[i]) * t;
        return;
    }
    // A cubic Hermite spline.
    const double *out_tangent = from + count;
    const double *in_tangent = to - count;
    for (size_t i = 0; i < count; i++) {
        double tangent_term = interval.duration_seconds * t * (1 - t) *
                              (out_tangent[i] * (1 - t) - in_tangent[i] * t);
        value[i] = from[i] + (to[i] - from[i]) * smooth_step(t) + tangent_term;
    }
}

static Quat sample_rotation(const AnimationChannel *channel, double time) {
    KeyInterval interval = find_key_interval(channel, time);
    if (channel->interpolation == INTERPOLATION_LINEAR) {
        Quat from = quat_normalize(quat_load(key_value(channel, interval.key)));
        Quat to = quat_normalize(quat_load(key_value(channel, interval.next_key)));
        return retake_slerp(from, to, interval.fraction);
    }
    double value[4] = {0};
    interpolate_value(channel, interval, value);
    return quat_normalize(quat_load(value));
}

static Vec3 sample_vector(const AnimationChannel *channel, double time) {
    double value[3] = {0};
    interpolate_value(channel, find_key_interval(channel, time), value);
    return vec_load(value);
}

void animation_sample_transforms(const Animation *animation, double time,
                                 Transform *node_transforms) {
    EACH (channel, animation->channels) {
        Transform *transform = &node_transforms[channel->node];
        if (channel->path == ANIMATION_PATH_TRANSLATION)
            transform->position = sample_vector(channel, time);
        else if (channel->path == ANIMATION_PATH_ROTATION)
            transform->rotation = sample_rotation(channel, time);
        else if (channel->path == ANIMATION_PATH_SCALE)
            transform->scale = sample_vector(channel, time);
    }
}

static void sample_property(const Animation *animation, double time, int node, AnimationPath path,
                            double *value) {
    EACH (channel, animation->channels) {
        if (channel->node == node && channel->path == path)
            interpolate_value(channel, find_key_interval(channel, time), value);
    }
}

void animation_sample_morph_weights(const Animation *animation, double time, int node,
                                    double *weights) {
    sample_property(animation, time, node, ANIMATION_PATH_WEIGHTS, weights);
}

void animation_sample_fov(const Animation *animation, double time, int node, double *fov_radians) {
    sample_property(animation, time, node, ANIMATION_PATH_FOV, fov_radians);
}

AnimationChannel *animation_add_channel(Animation *animation, int node, AnimationPath path,
                                        size_t key_count, size_t component_count) {
    assert(key_count > 0);
    AnimationChannel channel = {.node = node,
                                .path = path,
                                .interpolation = INTERPOLATION_LINEAR,
                                .key_count = key_count,
                                .component_count = component_count,
                                .times = rt_alloc(key_count, sizeof(double)),
                                .values = rt_alloc(key_count * component_count, sizeof(double))};
    PUSH(animation->channels, channel);
    return &animation->channels.items[animation->channels.count - 1];
}

bool animation_channel_steps_between(const AnimationChannel *channel, double from_time,
                                     double to_time) {
    if (channel->interpolation != INTERPOLATION_STEP)
        return false;
    const double *before = key_value(channel, find_key_interval(channel, from_time).key);
    const double *after = key_value(channel, find_key_interval(channel, to_time).key);
    for (size_t i = 0; i < channel->component_count; i++) {
        if (before[i] != after[i])
            return true;
    }
    return false;
}

// Whether a key has the first key's value and, if it has tangents, flat ones.
static bool key_repeats_first(const AnimationChannel *channel, size_t key) {
    // Exporters that bake every frame leave this much rounding noise in a value that holds.
    const double tolerance = 1e-6;
    size_t count = channel->component_count;
    const double *first = key_value(channel, 0);
    const double *value = key_value(channel, key);
    // A quaternion and its negative are the same rotation.
    bool is_negated = channel->path == ANIMATION_PATH_ROTATION &&
                      quat_dot(quat_load(value), quat_load(first)) < 0;
    for (size_t i = 0; i < count; i++) {
        double difference = fabs((is_negated ? -value[i] : value[i]) - first[i]);
        if (channel->interpolation == INTERPOLATION_CUBIC_SPLINE) {
            const double *in_tangent = value - count;
            const double *out_tangent = value + count;
            difference += fabs(in_tangent[i]) + fabs(out_tangent[i]);
        }
        if (difference > tolerance * fmax(1, fabs(first[i])))
            return false;
    }
    return true;
}

bool animation_channel_is_constant(const AnimationChannel *channel) {
    if (channel->key_count == 1)
        return true;
    for (size_t key = 0; key < channel->key_count; key++) {
        if (!key_repeats_first(channel, key))
            return false;
    }
    return true;
}

static void free_channel(AnimationChannel *channel) {
    free(channel->times);
    free(channel->values);
}

void animation_remap_nodes(Animation *animation, const int *new_indices) {
    size_t kept_count = 0;
    EACH (channel, animation->channels) {
        channel->node = new_indices[channel->node];
        if (channel->node < 0)
            free_channel(channel);
        else
            animation->channels.items[kept_count++] = *channel;
    }
    animation->channels.count = kept_count;
}

void animation_free(Animation *animation) {
    EACH (channel, animation->channels)
        free_channel(channel);
    free(animation->channels.items);
    free(animation->name);
    *animation = (Animation){0};
}

Transform transform_interpolate(Transform a, Transform b, double weight) {
    return (Transform){.position = vec_lerp(a.position, b.position, weight),
                       .rotation = retake_slerp(a.rotation, b.rotation, weight),
                       .scale = vec_lerp(a.scale, b.scale, weight)};
}
