// The names that a ghost's definitions get. A ghost is a recording that is merged into another, so
// that the two play together.
//
// A take keeps no other link between the same entity in two recordings, so these names are also how
// such twins are found.
#pragma once

#include <string.h>

#include "base/memory.h"

// "car (2)", for a ghost whose "car" is taken. It is memory for free().
static inline char *ghost_name_numbered(const char *name, int number) {
    return rt_format("%s (%d)", name, number);
}

// The opposite of ghost_name_numbered, or NULL if the name does not end in such a number.
static inline char *ghost_name_unnumbered(const char *name) {
    const char *bracket = strrchr(name, '(');
    if (!bracket || bracket == name || bracket[-1] != ' ')
        return NULL;
    const size_t digit_count = strspn(bracket + 1, "0123456789");
    if (digit_count == 0 || strcmp(bracket + 1 + digit_count, ")") != 0)
        return NULL;
    return rt_format("%.*s", (int)(bracket - name - 1), name);
}

// Whether `other` is `name`, if anything in brackets is dropped from both. So "car", "car (2)" and
// "car (3)" are all twins.
static inline bool ghost_name_is_twin(const char *name, const char *other) {
    size_t stem_length = strcspn(name, "(");
    if (name[stem_length] && stem_length > 0)
        stem_length--; // the space before the bracket
    if (stem_length == 0 || strncmp(other, name, stem_length) != 0)
        return false;
    const char *suffix = other + stem_length;
    return !*suffix || strncmp(suffix, " (", 2) == 0;
}
