// Joins a film's parts, which are videos of consecutive runs of its frames, into one video without
// encoding those frames again.
#pragma once

#include "media/film_part.h"

typedef struct {
    const char *const *part_paths; // in any order
    size_t part_count;             // at least 1
    const char *output_path;
    const FilmPart *output_part;       // for the output to store; NULL if it is a whole film
    bool (*should_stop)(void *unused); // may be NULL
} JoinOptions;

// Before it writes anything, it refuses parts that are missing, repeated, cut short or from another
// film.
bool join_parts(const JoinOptions *options, Report *report);
