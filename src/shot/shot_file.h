// Converts shots between memory, where every path is absolute, and files, where paths are relative.
#pragma once

#include "base/json.h"

// Makes the shot's paths absolute, as if it had been read from `shot_path`. Unless `original_paths`
// is NULL, that object receives each path as it was written, keyed by the absolute path.
void shot_make_paths_absolute(json_t *shot, const char *shot_path, json_t *original_paths);

typedef struct {
    const char *path;
    const json_t
        *original_paths; // from shot_make_paths_absolute, to write paths as they were; or NULL
    bool is_source_file; // the file holds what this shot was edited from, so needs no backup
} ShotDestination;

// Replaces the file atomically. It also remembers the files that the shot names as allowed ones, so
// that the shot opens again (file_references_remember).
bool shot_write(const json_t *shot, ShotDestination destination, Report *report);
