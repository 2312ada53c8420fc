#include "record/asset.h"

#include <errno.h>
#include <string.h>

#include "record/platform.h"
#include "take/record.h"

static bool starts_with(Cursor data, const char *text) {
    return data.left >= strlen(text) && memcmp(data.at, text, strlen(text)) == 0;
}

static bool has_uri_key(Cursor json) {
    for (; json.left; rt_get(&json, 1)) {
        if (starts_with(json, "\"uri\":") || starts_with(json, "\"uri\" :"))
            return true;
    }
    return false;
}

bool rt_asset_check(const char *name, Cursor content, Report *report) {
    if (content.left > RECORD_MAX_SIZE)
        return rt_fail(report, "%s is over 1 GiB", name);
    if (starts_with(content, "\x89PNG") || starts_with(content, "\xff\xd8"))
        return true;
    if (!starts_with(content, "glTF"))
        return rt_fail(report, "%s is not a .glb, a PNG or a JPEG", name);
    Cursor whole = content;
    rt_get(&content, 8);
    uint64_t size = rt_get_uint(&content, 4), json_size = rt_get_uint(&content, 4);
    rt_get(&content, 4);
    Cursor json = rt_get(&content, json_size);
    if (json.failed || size > whole.left)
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
    bool read = (file && !ferror(file) && !content->failed) ||
                rt_fail(report, "%s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    return read && rt_asset_check(path, rt_cursor(content), report);
}
