#include "os/shell.h"

#include <string.h>

#include "base/memory.h"

char *os_shell_quote(const char *text) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./%";
    if (*text && !text[strspn(text, safe)])
        return rt_copy_text(text);
    char *word = rt_alloc(4 * strlen(text) + 3, 1), *end = word;
    *end++ = '\'';
    for (; *text; text++) {
        if (*text == '\'')
            end = stpcpy(end, "'\\'");
        *end++ = *text;
    }
    *end = '\'';
    return word;
}
