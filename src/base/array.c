// The one part of memory.h that libretake links, since it cannot end the process.
#include <stdint.h>
#include <string.h>

#include "base/memory.h"

bool rt_reserve(void *items_pointer, size_t *capacity, size_t total, size_t item_size) {
    size_t wanted = *capacity + *capacity / 2 + 4;
    if (wanted < total)
        wanted = total;
    if (wanted > SIZE_MAX / 2 / item_size)
        return false;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = realloc(items, wanted * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = wanted;
    return true;
}
