// Sets of files and folders, and whether a path is in one. Every path is judged by where it leads
// once links are followed.
#pragma once

#include "base/memory.h"

// Real paths, each of which stands for all below it that is not hidden. All zeroes is empty.
typedef ARRAY(char *) Places;

void rt_places_add(Places *places, const char *path); // if it exists
void rt_places_add_beside(Places *places, const char *file);
// Adds each line of `text` (or NULL) that is an absolute path, as it stands.
void rt_places_add_lines(Places *places, const char *text);
void rt_places_free(Places *places);

// `places` may be NULL. `real_path` has no links in it.
bool rt_places_contain(const Places *places, const char *real_path);
