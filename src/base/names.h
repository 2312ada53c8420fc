// Looking things up by name, and suggesting what a misspelt name meant.
#pragma once

#include "base/memory.h"

// A hash map from text to a number that is not negative. It copies its keys. All zeroes is empty.
typedef struct {
    struct NameSlot *slots;
    size_t count, capacity;
} NameMap;

// Returns the name's value, or -1 if it is absent.
int rt_name_map_find(const NameMap *map, const char *name);
// Returns false when memory runs out.
bool rt_name_map_try_set(NameMap *map, const char *name, int value);
void rt_name_map_free(NameMap *map);

static inline void rt_name_map_set(NameMap *map, const char *name, int value) {
    if (!rt_name_map_try_set(map, name, value))
        rt_out_of_memory();
}

// The three names that are most like a name that was not found. Set `query`, leave the rest zero,
// and offer each valid name. The names are borrowed, and NULL where too few were offered.
typedef struct {
    const char *query;
    const char *best;
    const char *runners_up[2];
    size_t distances[3]; // from the query to `best`, and to each runner-up
} NameSuggestions;

void rt_suggestions_offer(NameSuggestions *suggestions, const char *candidate);
// Fails with "the replay has no <noun> <query>", and the suggestions.
bool rt_fail_unknown_name(const NameSuggestions *suggestions, const char *noun, Report *report);
