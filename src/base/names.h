// Looking things up by name, and guessing what a misspelt name meant.
#pragma once

#include "base/memory.h"

// A map from text to a non-negative number. All zeroes is empty. It copies its keys.
typedef struct {
    struct NameSlot *slots;
    size_t count, capacity;
} Names;

int rt_names_find(const Names *names, const char *name);          // -1 if absent
bool rt_names_try_set(Names *names, const char *name, int value); // fails when memory runs out
void rt_names_free(Names *names);

static inline void rt_names_set(Names *names, const char *name, int value) {
    if (!rt_names_try_set(names, name, value))
        rt_out_of_memory();
}

// Start with {.wanted = name}, offer each known name, and read `best` (NULL if none was offered).
typedef struct {
    const char *wanted, *best;
    const char *others[2]; // the next best
    size_t distances[3];
} Nearest;

void rt_nearest_offer(Nearest *nearest, const char *candidate);
// Fails with "the replay has no <noun> <wanted>", and the nearest names.
bool rt_fail_absent(const Nearest *nearest, const char *noun, Report *report);
