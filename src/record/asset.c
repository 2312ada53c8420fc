#include "record/asset.h"

#include <errno.h>
#include <string.h>

#include "record/platform.h"
#include "take/framing.h"

static bool starts_with(ByteCursor data, const char *text) {
    return data.remaining >= strlen(text) && memcmp(data.data, text, strlen(text)) == 0;
}

static bool has_uri_key(ByteCursor json) {
    for (; json.remaining; rt_cursor_read(&json, 1)) {
        if (starts_with(json, "\"uri\":") || starts_with(json, "\"uri\" :"))
            return true;
    }
    return false;
}

bool rt_asset_check(const char *name, ByteCursor content, Report *report) {
    if (content.remaining > RECORD_MAX_SIZE)
        return rt_fail(report, "%s is over 1 GiB", name);
    if (starts_with(content, "\x89PNG") || starts_with(content, "\xff\xd8"))
        return true;
    if (!starts_with(content, "glTF"))
        return rt_fail(report, "%s is not a .glb, a PNG or a JPEG", name);
    ByteCursor whole = content;
    rt_cursor_read(&content, 8);
    uint64_t size = rt_cursor_read_uint(&content, 4), json_size = rt_cursor_read_uint(&content, 4);
    rt_cursor_read(&content, 4);
    ByteCursor json = rt_cursor_read(&content, json_size);
    if (json.has_failed || size > whole.remaining)
        return rt_fail(report, "%s is cut short", name);
    return !has_uri_key(json) ||
           rt_fail(report, "%s names other files; export it with its textures embedded", name);
}

bool rt_asset_load(const char *path, Bytes *content, Report *report) {
    enum { STEP = 1 << 16 };
    FILE *file = rt_file_open(path, false);
    for (size_t got = STEP; file && got == STEP && content->count <= RECORD_MAX_SIZE;) {
        uint8_t *room = rt_bytes_extend(content, STEP);
        got = room ? fread(room, 1, STEP, file) : 0;
        content->count -= room ? STEP - got : 0;
    }
    bool read = (file && !ferror(file) && !content->has_failed) ||
                rt_fail(report, "%s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    return read && rt_asset_check(path, rt_bytes_cursor(content), report);
}
