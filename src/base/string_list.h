// A list of strings, such as paths or names, that owns them.
#pragma once

#include "base/memory.h"

// Each item is memory for free(). All zeroes is an empty list.
typedef ARRAY(char *) StringList;

static inline void string_list_free(StringList *list) {
    EACH (item, *list)
        free(*item);
    free(list->items);
    *list = (StringList){0};
}

// The items, for a function that promises not to change them.
static inline const char *const *string_list_items(const StringList *list) {
    return (const char *const *)list->items;
}
