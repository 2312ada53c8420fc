// The functions of base/memory.h that return their failure. libretake links only these, since it
// must never end the process.
#include <stdint.h>
#include <string.h>

#include "base/memory.h"

enum { MIN_GROWTH = 4 };

bool rt_reserve(void *items_pointer, size_t *capacity, size_t total, size_t item_size) {
    size_t new_capacity = *capacity + *capacity / 2 + MIN_GROWTH;
    if (new_capacity < total)
        new_capacity = total;
    if (new_capacity > SIZE_MAX / 2 / item_size)
        return false;
    // The array's pointer may be of any type, so it is copied as bytes.
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = realloc(items, new_capacity * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = new_capacity;
    return true;
}

char *rt_try_copy_text(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    if (copy)
        memcpy(copy, text, size);
    return copy;
}
