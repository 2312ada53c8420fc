// Text files. Retake reads UTF-8 alone, and names any other encoding in one message.
#pragma once

#include <stddef.h>

#include "base/bytes.h"
#include "base/report.h"

// Whether a file that starts with these bytes is UTF-16 or UTF-32 text.
bool rt_is_wide_text(const char *start, size_t size);
// Fails with the name of the encoding of `text`, which is not UTF-8. It may be any part of a file.
bool rt_fail_not_utf8(const char *text, size_t size, Report *report);
// As io_read_file_with_limit, into empty `text`, but it refuses wide text and drops a byte order
// mark.
bool io_read_text_file(const char *path, size_t most_mib, Bytes *text, Report *report);
