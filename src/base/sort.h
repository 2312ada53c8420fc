// Sorting that gives the same order on every system.
#pragma once

#include <stddef.h>

// Like qsort, but equal items keep their order, which C libraries do not promise. With no items,
// `items` may be NULL.
void stable_sort(void *items, size_t count, size_t item_size,
                 int (*compare)(const void *, const void *));
