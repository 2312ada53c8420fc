// A stable sort, by GLib.
#define GLIB_DISABLE_DEPRECATION_WARNINGS // g_sort_array, the newer name, needs GLib 2.82
#include "base/sort.h"

#include <assert.h>
#include <glib.h>

typedef struct {
    int (*compare)(const void *, const void *);
} SortOrder;

static int compare_in_order(const void *a, const void *b, void *user) {
    const SortOrder *order = user;
    return order->compare(a, b);
}

void stable_sort(void *items, size_t count, size_t item_size,
                 int (*compare)(const void *, const void *)) {
    assert(count <= G_MAXINT);
    if (count > 1)
        g_qsort_with_data(items, (int)count, item_size, compare_in_order, &(SortOrder){compare});
}
