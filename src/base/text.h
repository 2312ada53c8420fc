// Building text piece by piece, in a GString.
#pragma once

#include <glib.h>

#include "base/memory.h"

// Frees `string`, and returns its text for free(). The text is copied, since GLib's own memory is
// for g_free.
static inline char *rt_adopt_string(GString *string) {
    char *text = rt_copy_text(string->str);
    g_string_free(string, true);
    return text;
}
