// The hidden file that an output is until it is whole. Its writer holds a lock on it, so one with
// no lock was left by a run that was killed.
#pragma once

#include <stdio.h>

// Creates one beside `path`, locked until it is closed, and first removes those that were left in
// that folder. `*temporary_path` is for free(). On failure, returns NULL and sets errno.
FILE *partial_file_create(const char *path, char **temporary_path);
