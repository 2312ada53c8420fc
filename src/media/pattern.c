#include "media/pattern.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"

static const char *find_number(const char *path) {
    const char *found = NULL;
    for (const char *c = rt_base_name(path); (c = strchr(c, '%')); c++) {
        size_t digits = strspn(c + 1, "0123456789");
        if (digits <= 2 && c[1 + digits] == 'd')
            found = c;
    }
    return found;
}

bool pattern_has_number(const char *path) {
    return find_number(path) != NULL;
}

char *pattern_fill(const char *path, int64_t number) {
    const char *place = find_number(path);
    if (!place)
        return rt_copy_text(path);
    char *end;
    int width = (int)strtol(place + 1, &end, 10);
    return rt_format("%.*s%0*" PRId64 "%s", (int)(place - path), path, width, number, end + 1);
}
