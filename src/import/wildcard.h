// Matching names against shell-style wildcard patterns.
#pragma once

#include <stdbool.h>

// Whether `pattern` matches the whole of `text`, byte by byte. `*` is any text and `?` any byte.
// `[a-z_]` is one byte of a set, and `[!a-z]` or `[^a-z]` one that is not in it. A backslash makes
// the next byte literal. GLib's patterns have neither sets nor escapes.
bool wildcard_matches(const char *pattern, const char *text);
