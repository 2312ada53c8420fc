// Reading and checking the recorder's assets.
#include "record/asset.h"

#include <errno.h>
#include <string.h>

#include "record/platform.h"
#include "take/framing.h"
#include "take/sound_format.h"

enum { GLB_FIELD_SIZE = 4, RIFF_HEADER_SIZE = 8, READ_BLOCK_SIZE = 1 << 16 };

static bool starts_with(ByteCursor cursor, const char *prefix) {
    return cursor.remaining >= strlen(prefix) && memcmp(cursor.data, prefix, strlen(prefix)) == 0;
}

static bool has_uri_key(ByteCursor json) {
    for (; json.remaining > 0; rt_cursor_read(&json, 1)) {
        if (starts_with(json, "\"uri\":") || starts_with(json, "\"uri\" :"))
            return true;
    }
    return false;
}

static bool check_glb(const char *name, ByteCursor content, Report *report) {
    ByteCursor cursor = content;
    rt_cursor_read(&cursor, GLB_FIELD_SIZE); // the magic number
    rt_cursor_read(&cursor, GLB_FIELD_SIZE); // the version
    const uint64_t declared_size = rt_cursor_read_uint(&cursor, GLB_FIELD_SIZE);
    const uint64_t json_size = rt_cursor_read_uint(&cursor, GLB_FIELD_SIZE);
    rt_cursor_read(&cursor, GLB_FIELD_SIZE); // the type of the first chunk, which is JSON
    const ByteCursor json = rt_cursor_read(&cursor, json_size);
    if (json.has_failed || declared_size > content.remaining)
        return rt_fail(report, "%s is cut short", name);
    if (has_uri_key(json))
        return rt_fail(report, "%s names other files; export it with its textures embedded", name);
    return true;
}

bool rt_asset_check(const char *name, ByteCursor content, Report *report) {
    if (content.remaining > RECORD_MAX_SIZE)
        return rt_fail(report, "%s is over 1 GiB", name);
    const bool is_png = starts_with(content, "\x89PNG");
    const bool is_jpeg = starts_with(content, "\xff\xd8");
    ByteCursor riff_content = content;
    rt_cursor_read(&riff_content, RIFF_HEADER_SIZE);
    const bool is_webp = starts_with(content, "RIFF") && starts_with(riff_content, "WEBP");
    if (is_png || is_jpeg || is_webp || rt_sound_file_extension(content))
        return true;
    if (!starts_with(content, "glTF"))
        return rt_fail(
            report, "%s is not a .glb, a PNG, a JPEG or a WebP, nor a sound in " SOUND_FORMAT_NAMES,
            name);
    return check_glb(name, content, report);
}

// Stops soon after the size limit, so that the check can refuse the file. Sets errno on failure.
static bool read_up_to_limit(FILE *file, Bytes *content) {
    size_t read_count = READ_BLOCK_SIZE;
    while (read_count == READ_BLOCK_SIZE && content->count <= RECORD_MAX_SIZE) {
        uint8_t *block = rt_bytes_extend(content, READ_BLOCK_SIZE);
        if (!block)
            return false;
        read_count = fread(block, 1, READ_BLOCK_SIZE, file);
        content->count -= READ_BLOCK_SIZE - read_count;
    }
    return !ferror(file);
}

bool rt_asset_load(const char *path, Bytes *content, Report *report) {
    *content = (Bytes){0};
    FILE *file = rt_file_open_for_reading(path);
    const bool is_read = file && read_up_to_limit(file, content);
    if (!is_read)
        rt_fail(report, "%s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    if (is_read && rt_asset_check(path, rt_bytes_cursor(content), report))
        return true;
    rt_bytes_free(content);
    return false;
}
