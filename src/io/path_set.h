// Sets of files and folders, and whether a path is in one. Every path is judged by its real path:
// where it leads once links are followed.
#pragma once

#include "base/string_list.h"

// Real paths, each of which stands for itself and for all below it that is not hidden. All zeroes
// is the empty set.
typedef StringList PathSet;

// Adds a file or a folder, if it exists.
void path_set_add(PathSet *set, const char *path);
// Adds the folder that holds `file`, if that exists.
void path_set_add_folder_of(PathSet *set, const char *file);
// Adds each line of `text` that is an absolute path, just as it is written. `text` may be NULL.
void path_set_add_lines(PathSet *set, const char *text);
void path_set_free(PathSet *set);

// `set` may be NULL.
bool path_set_contains(const PathSet *set, const char *real_path);
