// Making room for a new take without losing the one that has its name.
#pragma once

#include <stdbool.h>

// Renames a recording at `path`, such as "run.take", to the first free name of "run.1.take",
// "run.2.take" and so on. Anything else there is left alone. `path` is no link: see
// rt_file_resolve. Sets errno on failure, which a read-only recording is too.
bool rt_back_up_take(const char *path);
