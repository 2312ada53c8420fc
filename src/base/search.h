// Binary search, in sorted keys or with a predicate.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether the item at `index` comes before the one that is looked for.
typedef bool IsBeforeTarget(const void *context, size_t index);

// How many of `count` items `is_before` holds for. Those items must all come first.
static inline size_t partition_point(size_t count, IsBeforeTarget *is_before, const void *context) {
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (is_before(context, middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Doubles that never decrease, such as the times of an array of keyframes. It borrows them.
typedef struct {
    const double *first;
    size_t count;
    size_t stride_bytes; // from one key to the next
} SortedKeys;

// The keys that are the field `member` of each of `item_count` structs.
#define SORTED_KEYS(items, item_count, member)                                                     \
    ((SortedKeys){.first = (item_count) ? &(items)->member : NULL,                                 \
                  .count = (item_count),                                                           \
                  .stride_bytes = sizeof *(items)})

typedef struct {
    SortedKeys keys;
    double target;
} KeySearch;

static inline double keys_get(SortedKeys keys, size_t index) {
    return *(const double *)((const char *)keys.first + index * keys.stride_bytes);
}

static inline bool key_is_below_target(const void *context, size_t index) {
    const KeySearch *search = context;
    return keys_get(search->keys, index) < search->target;
}

static inline bool key_is_at_or_below_target(const void *context, size_t index) {
    const KeySearch *search = context;
    return keys_get(search->keys, index) <= search->target;
}

// The index of the first key at or after `target`, or the count of keys if there is none.
static inline size_t keys_lower_bound(SortedKeys keys, double target) {
    KeySearch search = {.keys = keys, .target = target};
    return partition_point(keys.count, key_is_below_target, &search);
}

// The index of the first key after `target`, or the count of keys if there is none.
static inline size_t keys_upper_bound(SortedKeys keys, double target) {
    KeySearch search = {.keys = keys, .target = target};
    return partition_point(keys.count, key_is_at_or_below_target, &search);
}

// The index of the last key at or before `target`, or 0 if there is none.
static inline size_t keys_last_at_or_before(SortedKeys keys, double target) {
    size_t next = keys_upper_bound(keys, target);
    return next > 0 ? next - 1 : 0;
}
