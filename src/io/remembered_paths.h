// The files and folders that the user has allowed for good, as with `retake allow`. They are listed
// in a text file among the user's settings, one real path to a line.
#pragma once

#include "base/report.h"
#include "io/path_set.h"

PathSet remembered_paths_load(void); // for path_set_free
// Adds an existing file or folder, unless a remembered path contains it already.
bool remembered_paths_add(const char *path, Report *report);
// Removes a path that is listed, whether or not it still exists.
bool remembered_paths_remove(const char *path, Report *report);
