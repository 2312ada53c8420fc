// Puts a film's parts together, without encoding their pictures again.
#pragma once

#include "media/part.h"

typedef struct {
    const char *const *paths; // in any order
    size_t count;
    const char *output;
    const FilmPart *as;          // what the result says of itself; NULL for a whole film
    bool (*should_stop)(void *); // may be NULL
} Joining;

// It refuses parts that are missing, repeated, cut short or of another film, before it writes.
bool join_parts(const Joining *joining, Report *report);
