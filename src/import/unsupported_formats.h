// Files that people will try and Retake does not read, and what to do with each instead.
#pragma once

#include <stddef.h>

#include "import/unpack.h"

// Fails, with advice, if the file is of such a format. `start` is as a Recogniser gets it.
bool reject_unsupported_format(const UnpackedFile *file, const char *start, size_t size,
                               Report *report);
