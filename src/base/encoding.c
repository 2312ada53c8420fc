#include "base/encoding.h"

#include <string.h>

#include "io/read.h"

static bool starts_with(const char *text, size_t size, const char *mark, size_t mark_size) {
    return size >= mark_size && memcmp(text, mark, mark_size) == 0;
}

// Every format opens in ASCII, so without a byte order mark the zero bytes tell.
static bool opens_with_ascii(const char *start, size_t size, size_t unit_size) {
    enum { CHARACTERS = 4 };
    size_t offset = size && !*start ? unit_size - 1 : 0;
    for (size_t i = 0; i < CHARACTERS * unit_size; i++) {
        if (i == size || (i % unit_size == offset ? (signed char)start[i] < '\t' : start[i] != 0))
            return false;
    }
    return true;
}

static const char *wide_encoding(const char *start, size_t size) {
    if (starts_with(start, size, "\xff\xfe\0\0", 4) ||
        starts_with(start, size, "\0\0\xfe\xff", 4) || opens_with_ascii(start, size, 4))
        return "UTF-32";
    if (starts_with(start, size, "\xff\xfe", 2) || starts_with(start, size, "\xfe\xff", 2) ||
        opens_with_ascii(start, size, 2))
        return "UTF-16";
    return NULL;
}

bool rt_is_wide_text(const char *start, size_t size) {
    return wide_encoding(start, size) != NULL;
}

bool rt_fail_not_utf8(const char *text, size_t size, Report *report) {
    const char *wide = wide_encoding(text, size);
    return rt_fail(report, "the text is not UTF-8 but %s; save it as UTF-8",
                   wide ? wide : "a legacy encoding, such as Windows-1252 or Shift JIS");
}

bool io_read_text_file(const char *path, size_t most_mib, Bytes *text, Report *report) {
    if (!io_read_file_with_limit(path, most_mib, text, report))
        return false;
    char *start = (char *)text->items;
    if (rt_is_wide_text(start, text->count)) {
        rt_fail_not_utf8(start, text->count, report);
        return rt_fail_in(report, "%s", path);
    }
    const char *content = rt_skip_bom(start);
    text->count -= (size_t)(content - start);
    memmove(start, content, text->count + 1);
    return true;
}
