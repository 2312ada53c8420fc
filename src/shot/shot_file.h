// Shots between memory, where every path is absolute, and files, where paths are relative.
#pragma once

#include "base/json.h"

char *absolute_path(const char *path); // for free(). The file need not exist
// Makes the shot's paths absolute, as if it stood in the file `beside`. If `spellings` is not NULL,
// it learns how each was written.
void shot_make_paths_absolute(json_t *shot, const char *beside, json_t *spellings);

typedef struct {
    const char *path;
    const json_t *original_paths; // how to write the paths that it has; or NULL
    bool is_source_file; // the file holds what this shot was edited from, so needs no backup
} ShotDestination;

// Replaces the file atomically, and remembers that the user's shots may name what this one does.
bool shot_write(const json_t *shot, ShotDestination destination, Report *report);
