// Formats that people will try and that Retake does not read, with advice for each.
#pragma once

#include <stddef.h>

#include "import/unpack.h"

// Fails, with advice, if the file is of such a format. `start` is as a FormatRecogniser gets it.
bool check_for_unsupported_format(const UnpackedFile *file, const char *start, size_t size,
                                  Report *report);
