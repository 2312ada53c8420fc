// The files and folders that this user has allowed for good: a text file of real paths, one a line,
// among their settings.
#pragma once

#include "io/path_set.h"

PathSet remembered_paths_load(void); // for path_set_free
// Adds an existing file or folder, unless one that is remembered holds it already.
bool remembered_paths_add(const char *path, Report *report);
// Removes a path that is listed, whether or not it still exists.
bool remembered_paths_remove(const char *path, Report *report);
