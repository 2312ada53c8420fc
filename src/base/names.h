// Looking things up by name, and guessing what a misspelt name meant.
#pragma once

#include "base/memory.h"

// A map from text to a non-negative number. All zeroes is empty. It copies its keys.
typedef struct {
    struct NameSlot *slots;
    size_t count, capacity;
} NameMap;

int rt_name_map_find(const NameMap *names, const char *name);          // -1 if absent
bool rt_name_map_try_set(NameMap *names, const char *name, int value); // fails when memory runs out
void rt_name_map_free(NameMap *names);

static inline void rt_name_map_set(NameMap *names, const char *name, int value) {
    if (!rt_name_map_try_set(names, name, value))
        rt_out_of_memory();
}

// Start with {.wanted = name}, offer each known name, and read `best` (NULL if none was offered).
typedef struct {
    const char *query, *best;
    const char *runners_up[2]; // the next best
    size_t distances[3];
} NameSuggestions;

void rt_suggestions_offer(NameSuggestions *nearest, const char *candidate);
// Fails with "the replay has no <noun> <wanted>", and the nearest names.
bool rt_fail_unknown_name(const NameSuggestions *nearest, const char *noun, Report *report);
