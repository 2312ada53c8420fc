#include "export/key_reducer.h"

#include <retake/feel.h>
#include <string.h>

static double *value_at(const KeyReducer *keys, size_t key) {
    return keys->values.items + key * keys->width;
}

static double apart(const KeyReducer *keys, const double *a, const double *b) {
    double most = 0;
    for (size_t i = 0; i < keys->width; i++)
        most = fmax(most, fabs(a[i] - b[i]));
    return most;
}

// What is left of a constant after a matrix and its inverse.
static bool are_same(const KeyReducer *keys, size_t a, size_t b) {
    return apart(keys, value_at(keys, a), value_at(keys, b)) < 1e-8;
}

static bool lies_between(const KeyReducer *keys, size_t from, size_t key, size_t to) {
    static const double SLACK = 2e-4, SHARE = 0.02; // in the value's unit, and of its step
    const double *times = keys->times.items, *a = value_at(keys, from), *b = value_at(keys, to),
                 *value = value_at(keys, key);
    double weight = (times[key] - times[from]) / (times[to] - times[from]), miss = 0;
    if (keys->path == ANIMATION_PATH_ROTATION) {
        double mixed[4];
        quat_store(retake_slerp(quat_load(a), quat_load(b), weight), mixed);
        miss = apart(keys, mixed, value);
    }
    for (size_t i = 0; keys->path != ANIMATION_PATH_ROTATION && i < keys->width; i++)
        miss = fmax(miss, fabs(a[i] + (b[i] - a[i]) * weight - value[i]));
    return miss <= SLACK + SHARE * apart(keys, a, b);
}

// Drops keys from just before the last.
static void drop(KeyReducer *keys, size_t count) {
    size_t last = keys->times.count - 1;
    keys->times.items[last - count] = keys->times.items[last];
    memmove(value_at(keys, last - count), value_at(keys, last), keys->width * sizeof(double));
    keys->times.count -= count;
    keys->values.count -= count * keys->width;
}

void key_reducer_add_sample(KeyReducer *keys, double time, const double *value, bool is_frame) {
    size_t last = keys->times.count;
    // A file holds times as floats, and each must be later than the one before.
    if (last && (float)time <= (float)keys->times.items[last - 1])
        return;
    bool flips = last && keys->path == ANIMATION_PATH_ROTATION &&
                 quat_dot(quat_load(value), quat_load(value_at(keys, last - 1))) < 0;
    PUSH(keys->times, time);
    for (size_t i = 0; i < keys->width; i++)
        PUSH(keys->values, flips ? -value[i] : value[i]);
    if (!is_frame && last) {
        keys->pending_count++;
        return;
    }
    bool is_straight = true;
    for (size_t key = last - keys->pending_count; is_straight && key < last; key++)
        is_straight = lies_between(keys, last - keys->pending_count - 1, key, last);
    drop(keys, is_straight ? keys->pending_count : 0);
    keys->pending_count = 0;
    last = keys->times.count - 1;
    if (last >= 2 && are_same(keys, last - 2, last - 1) && are_same(keys, last - 2, last))
        drop(keys, 1);
}

bool key_reducer_has_motion(const KeyReducer *keys) {
    return keys->times.count > 2 || (keys->times.count == 2 && !are_same(keys, 0, 1));
}

void key_reducer_finish(KeyReducer *keys, Animation *animation, int node, bool wanted) {
    if (wanted) {
        PUSH(animation->channels,
             (AnimationChannel){node, keys->path, INTERPOLATION_LINEAR, keys->times.count,
                                keys->width, keys->times.items, keys->values.items});
    } else {
        free(keys->times.items);
        free(keys->values.items);
    }
}
