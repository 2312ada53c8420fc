// Making room for a new take without losing the one that has its name.
#pragma once

#include <stdbool.h>

// Renames a file at `path`, such as "run.take", to the first free name of "run.1.take",
// "run.2.take" and so on. An empty file, or anything that is no regular file, is left alone. `path`
// must not be a link: see rt_file_resolve. Sets errno on failure. A read-only file is a failure.
bool rt_back_up_take(const char *path);
