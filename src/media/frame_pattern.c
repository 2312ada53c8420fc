// Finds, fills in and matches the placeholder for a frame's number in a path.
#include "media/frame_pattern.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "os/path.h"

enum { MAX_WIDTH_DIGITS = 2 };

// `text` starts with a percent sign.
static bool starts_with_placeholder(const char *text) {
    const char *width = text + 1;
    const size_t digit_count = strspn(width, "0123456789");
    const char *conversion = width + digit_count;
    if (digit_count > MAX_WIDTH_DIGITS || *conversion != 'd')
        return false;
    // Without a leading zero, a 'd' that more letters follow is taken as the start of a word.
    const bool is_zero_padded = *width == '0';
    return is_zero_padded || !g_ascii_isalpha(conversion[1]);
}

// Returns the placeholder's percent sign, or NULL.
static const char *find_placeholder(const char *pattern) {
    const char *placeholder = NULL;
    for (const char *rest = os_path_base_name(pattern); *rest; rest++) {
        if (*rest == '%' && starts_with_placeholder(rest))
            placeholder = rest;
    }
    return placeholder;
}

static const char *text_after(const char *placeholder) {
    return strchr(placeholder, 'd') + 1;
}

bool frame_pattern_has_number(const char *pattern) {
    return find_placeholder(pattern) != NULL;
}

char *frame_pattern_expand(const char *pattern, int64_t frame) {
    const char *placeholder = find_placeholder(pattern);
    if (!placeholder)
        return rt_copy_text(pattern);
    const int prefix_length = (int)(placeholder - pattern);
    const int width = (int)strtol(placeholder + 1, NULL, 10);
    return rt_format("%.*s%0*" PRId64 "%s", prefix_length, pattern, width, frame,
                     text_after(placeholder));
}

int64_t frame_pattern_match(const char *pattern, const char *name) {
    const char *name_pattern = os_path_base_name(pattern);
    const char *placeholder = find_placeholder(name_pattern);
    if (!placeholder)
        return -1;
    const size_t prefix_length = (size_t)(placeholder - name_pattern);
    if (strncmp(name, name_pattern, prefix_length) != 0)
        return -1;
    // The text after the number may begin with digits too, so the number's end is found from the
    // end of the name.
    const char *number = name + prefix_length;
    const int number_length = (int)strlen(number) - (int)strlen(text_after(placeholder));
    char *digits = rt_format("%.*s", MAX(number_length, 0), number);
    const int64_t frame = strtoll(digits, NULL, 10);
    free(digits);
    char *expected_name = frame_pattern_expand(name_pattern, frame);
    const bool matches = frame >= 0 && strcmp(expected_name, name) == 0;
    free(expected_name);
    return matches ? frame : -1;
}
