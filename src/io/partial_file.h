// The hidden file that holds an output until it is whole. Its writer keeps it locked, so a partial
// file with no lock was abandoned by a run that was killed.
#pragma once

#include <stdio.h>

// Creates a partial file beside `output_path`, which stays locked until it is closed, and first
// removes the abandoned ones in that folder. Sets `*partial_path`, for free(). On failure, returns
// NULL, sets errno and leaves `*partial_path` NULL.
FILE *partial_file_create(const char *output_path, char **partial_path);
