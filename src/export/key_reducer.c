// Drops the keyframes that linear interpolation makes needless, as they are added.
#include "export/key_reducer.h"

#include <assert.h>
#include <retake/feel.h>
#include <string.h>

// A constant that has been through a matrix and its inverse may vary by this much.
static const double EQUALITY_TOLERANCE = 1e-8;
// Interpolation may miss a sample by the sum of these two. The first is in the value's own unit,
// and the second is a fraction of the value's change from one frame to the next.
static const double ABSOLUTE_TOLERANCE = 2e-4;
static const double RELATIVE_TOLERANCE = 0.02;

static double *value_at(const KeyReducer *reducer, size_t key) {
    return reducer->values.items + key * reducer->component_count;
}

static double max_difference(const KeyReducer *reducer, const double *a, const double *b) {
    double difference = 0;
    for (size_t i = 0; i < reducer->component_count; i++)
        difference = fmax(difference, fabs(a[i] - b[i]));
    return difference;
}

static bool keys_are_equal(const KeyReducer *reducer, size_t a, size_t b) {
    return max_difference(reducer, value_at(reducer, a), value_at(reducer, b)) < EQUALITY_TOLERANCE;
}

// How far the value of `key` is from the interpolation of two keys around it.
static double interpolation_error(const KeyReducer *reducer, size_t first_key, size_t key,
                                  size_t last_key) {
    const double *times = reducer->times.items;
    const double weight = (times[key] - times[first_key]) / (times[last_key] - times[first_key]);
    const double *first = value_at(reducer, first_key);
    const double *last = value_at(reducer, last_key);
    const double *value = value_at(reducer, key);
    if (reducer->path == ANIMATION_PATH_ROTATION) {
        double interpolated[4];
        assert(reducer->component_count == COUNT_OF(interpolated));
        quat_store(retake_slerp(quat_load(first), quat_load(last), weight), interpolated);
        return max_difference(reducer, interpolated, value);
    }
    double error = 0;
    for (size_t i = 0; i < reducer->component_count; i++)
        error = fmax(error, fabs(first[i] + (last[i] - first[i]) * weight - value[i]));
    return error;
}

// Whether interpolating between two keys reproduces all the keys between them.
static bool is_linear_between(const KeyReducer *reducer, size_t first_key, size_t last_key) {
    const double change =
        max_difference(reducer, value_at(reducer, first_key), value_at(reducer, last_key));
    const double tolerance = ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * change;
    for (size_t key = first_key + 1; key < last_key; key++) {
        if (!(interpolation_error(reducer, first_key, key, last_key) <= tolerance))
            return false; // also for a NAN
    }
    return true;
}

static void remove_keys_before_last(KeyReducer *reducer, size_t count) {
    const size_t last_key = reducer->times.count - 1;
    assert(count <= last_key);
    reducer->times.items[last_key - count] = reducer->times.items[last_key];
    memmove(value_at(reducer, last_key - count), value_at(reducer, last_key),
            reducer->component_count * sizeof(double));
    reducer->times.count -= count;
    reducer->values.count -= count * reducer->component_count;
}

// A quaternion is negated if that brings it nearer to the previous one, so that interpolation takes
// the shorter arc.
static void append_key(KeyReducer *reducer, double time, const double *value) {
    const size_t key = reducer->times.count;
    const bool is_negated = key > 0 && reducer->path == ANIMATION_PATH_ROTATION &&
                            quat_dot(quat_load(value), quat_load(value_at(reducer, key - 1))) < 0;
    PUSH(reducer->times, time);
    for (size_t i = 0; i < reducer->component_count; i++)
        PUSH(reducer->values, is_negated ? -value[i] : value[i]);
}

static bool ends_in_three_equal_keys(const KeyReducer *reducer) {
    const size_t count = reducer->times.count;
    return count >= 3 && keys_are_equal(reducer, count - 3, count - 2) &&
           keys_are_equal(reducer, count - 3, count - 1);
}

void key_reducer_add_sample(KeyReducer *reducer, KeyTime time, const double *value) {
    const size_t key = reducer->times.count;
    // A file holds times as floats, and each must be later than the one before.
    if (key > 0 && (float)time.film_time <= (float)reducer->times.items[key - 1])
        return;
    append_key(reducer, time.film_time, value);
    if (key == 0)
        return;
    if (!time.is_on_frame) {
        reducer->sub_frame_key_count++;
        return;
    }
    if (is_linear_between(reducer, key - reducer->sub_frame_key_count - 1, key))
        remove_keys_before_last(reducer, reducer->sub_frame_key_count);
    reducer->sub_frame_key_count = 0;
    if (ends_in_three_equal_keys(reducer))
        remove_keys_before_last(reducer, 1);
}

bool key_reducer_has_motion(const KeyReducer *reducer) {
    const size_t count = reducer->times.count;
    return count > 2 || (count == 2 && !keys_are_equal(reducer, 0, 1));
}

void key_reducer_move_to_channel(KeyReducer *reducer, Animation *animation, int node) {
    assert(reducer->times.count > 0);
    const AnimationChannel channel = {
        .node = node,
        .path = reducer->path,
        .interpolation = INTERPOLATION_LINEAR,
        .key_count = reducer->times.count,
        .component_count = reducer->component_count,
        .times = reducer->times.items,
        .values = reducer->values.items,
    };
    PUSH(animation->channels, channel);
    *reducer = (KeyReducer){0};
}

void key_reducer_free(KeyReducer *reducer) {
    free(reducer->times.items);
    free(reducer->values.items);
    *reducer = (KeyReducer){0};
}
