// Quoting for POSIX shells.
#include "os/posix.h"

#include <glib.h>
#include <string.h>

#include "base/memory.h"
#include "os/shell.h"

const bool OS_SHELL_EXPANDS_WILDCARDS = true;

char *os_shell_quote(const char *text) {
    static const char safe_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./%";
    if (*text && strspn(text, safe_characters) == strlen(text))
        return rt_copy_text(text);
    char *quoted = g_shell_quote(text);
    char *word = rt_copy_text(quoted);
    g_free(quoted);
    return word;
}
