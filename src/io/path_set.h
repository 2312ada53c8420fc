// Sets of files and folders, and whether a path is in one. Every path is judged by where it leads
// once links are followed.
#pragma once

#include "base/memory.h"

// Real paths, each of which stands for all below it that is not hidden. All zeroes is empty.
typedef ARRAY(char *) PathSet;

void path_set_add(PathSet *places, const char *path); // if it exists
void path_set_add_folder_of(PathSet *places, const char *file);
// Adds each line of `text` (or NULL) that is an absolute path, as it stands.
void path_set_add_lines(PathSet *places, const char *text);
void path_set_free(PathSet *places);

// `places` may be NULL. `real_path` has no links in it.
bool path_set_contains(const PathSet *places, const char *real_path);
