// Comparisons of text that ignore the case of ASCII letters, whatever the locale.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

// Importers compare each key of a file with many names, so a differing first byte skips the call.
// Bit 5 is all that separates the two cases of a letter.
static inline bool first_bytes_may_match(const char *a, const char *b) {
    return (*a | 0x20) == (*b | 0x20);
}

static inline bool equals_ignoring_case(const char *a, const char *b) {
    return first_bytes_may_match(a, b) && g_ascii_strcasecmp(a, b) == 0;
}

// `prefix` is not empty.
static inline bool starts_with_ignoring_case(const char *text, const char *prefix) {
    return first_bytes_may_match(text, prefix) &&
           g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0;
}
