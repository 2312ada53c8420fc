// The encodings of text. Retake reads UTF-8 alone, and refuses any other encoding with a message
// that names it.
#pragma once

#include <stddef.h>

#include "base/report.h"

// Returns `text` without the byte order mark that Windows editors put before UTF-8.
const char *rt_skip_bom(const char *text);
// The length of the longest start of `text` that has at most `max_size` bytes and splits no letter.
int utf8_prefix_length(const char *text, int max_size);
// Whether a file that starts with these bytes is UTF-16 or UTF-32 text.
bool rt_is_wide_text(const char *start, size_t size);
// Fails with the name of the encoding of `text`, which is not UTF-8. It may be any part of a file.
bool rt_fail_not_utf8(const char *text, size_t size, Report *report);
