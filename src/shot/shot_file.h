// Shots between memory, where every path is absolute, and files, where paths are relative.
#pragma once

#include "base/json.h"

char *absolute_path(const char *path); // for free(). The file need not exist
// Makes the shot's paths absolute, as if it stood in the file `beside`. If `spellings` is not NULL,
// it learns how each was written.
void shot_anchor(json_t *shot, const char *beside, json_t *spellings);
// Replaces the file atomically. A path that `spellings` has, which may be NULL, is written that
// way.
bool shot_write(const json_t *shot, const char *path, const json_t *spellings, Report *report);
