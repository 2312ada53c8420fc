// Quoting for PowerShell. Where it can, it gives a word that the Command Prompt reads alike.
#include "os/common_windows.h"

#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "os/shell.h"

const bool OS_SHELL_EXPANDS_WILDCARDS = false;

// PowerShell takes the curved quotes U+2018 to U+201E for plain ones. These are the first
// two of their three bytes in UTF-8.
static const char PUNCTUATION_START[] = "\xe2\x80";

static size_t single_quote_length(const char *text) {
    if (strncmp(text, PUNCTUATION_START, 2) == 0 && text[2] && strchr("\x98\x99\x9a\x9b", text[2]))
        return 3;
    return *text == '\'';
}

// Between single quotes, only a single quote is special, and it is written twice.
static char *quote_literally(const char *text) {
    Bytes word = {0};
    rt_bytes_put(&word, "'", 1);
    for (const char *at = text; *at; at++) {
        rt_bytes_put(&word, at, single_quote_length(at));
        rt_bytes_put(&word, at, 1);
    }
    rt_bytes_put(&word, "'", sizeof "'");
    return (char *)word.items;
}

char *os_shell_quote(const char *text) {
    static const char safe_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./%:\\";
    const size_t length = strlen(text);
    if (length && strspn(text, safe_characters) == length)
        return rt_copy_text(text);
    const bool is_special_in_double_quotes = strpbrk(text, "$`\"") ||
                                             strstr(text, PUNCTUATION_START) ||
                                             (length && text[length - 1] == '\\');
    return is_special_in_double_quotes ? quote_literally(text) : rt_format("\"%s\"", text);
}
