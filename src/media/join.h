// Puts a film's parts together, without encoding their pictures again.
#pragma once

#include "media/film_part.h"

typedef struct {
    const char *const *part_paths; // in any order
    size_t part_count;
    const char *output_path;
    const FilmPart *output_part; // what the result says of itself; NULL for a whole film
    bool (*should_stop)(void *); // may be NULL
} JoinOptions;

// It refuses parts that are missing, repeated, cut short or of another film, before it writes.
bool join_parts(const JoinOptions *joining, Report *report);
