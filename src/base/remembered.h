// The files and folders that this user has allowed for good: a text file of real paths, one a line,
// among their settings.
#pragma once

#include "base/place_list.h"

Places rt_remembered(void); // for rt_places_free
// Adds an existing file or folder, unless one that is remembered holds it already.
bool rt_remember(const char *path, Report *report);
// Removes a path that is listed, whether or not it still exists.
bool rt_forget(const char *path, Report *report);
