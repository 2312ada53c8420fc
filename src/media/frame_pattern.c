#include "media/frame_pattern.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "io/read.h"

static const char *find_number(const char *path) {
    const char *found = NULL;
    for (const char *c = os_path_base_name(path); (c = strchr(c, '%')); c++) {
        size_t digits = strspn(c + 1, "0123456789");
        if (digits <= 2 && c[1 + digits] == 'd' && (c[1] == '0' || !g_ascii_isalpha(c[2 + digits])))
            found = c;
    }
    return found;
}

bool frame_pattern_has_number(const char *path) {
    return find_number(path) != NULL;
}

char *frame_pattern_expand(const char *path, int64_t number) {
    const char *place = find_number(path);
    if (!place)
        return rt_copy_text(path);
    char *end;
    int width = (int)strtol(place + 1, &end, 10);
    return rt_format("%.*s%0*" PRId64 "%s", (int)(place - path), path, width, number, end + 1);
}

int64_t frame_pattern_match(const char *path, const char *name) {
    const char *pattern = os_path_base_name(path), *place = find_number(pattern);
    if (!place || strncmp(name, pattern, (size_t)(place - pattern)) != 0)
        return -1;
    // The digits may run on into those that follow the number, so its end is found from the back.
    const char *start = name + (place - pattern);
    const int length = (int)strlen(start) - (int)strlen(strchr(place, 'd') + 1);
    char *digits = rt_format("%.*s", MAX(length, 0), start);
    const int64_t number = strtoll(digits, NULL, 10);
    char *filled = frame_pattern_expand(pattern, number);
    const bool matches = number >= 0 && strcmp(filled, name) == 0;
    free(filled);
    free(digits);
    return matches ? number : -1;
}
