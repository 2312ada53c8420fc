// The operations on files that are the same on every system.
#include "os/file.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

enum { READ_BLOCK_SIZE = 1 << 14 };

bool os_error_is_not_found(void) {
    return errno == ENOENT || errno == ENOTDIR;
}

bool os_file_id_equals(OsFileId a, OsFileId b) {
    return a.volume == b.volume && a.index == b.index;
}

bool os_file_is_newer(const OsFileInfo *a, const OsFileInfo *b) {
    if (a->modified_seconds != b->modified_seconds)
        return a->modified_seconds > b->modified_seconds;
    return a->modified_nanoseconds > b->modified_nanoseconds;
}

bool os_exists(const char *path) {
    return os_file_info(path, &(OsFileInfo){0});
}

bool os_is_file(const char *path) {
    OsFileInfo info;
    return os_file_info(path, &info) && info.kind == OS_FILE_REGULAR;
}

bool os_is_folder(const char *path) {
    OsFileInfo info;
    return os_file_info(path, &info) && info.kind == OS_FILE_FOLDER;
}

bool os_is_same_file(const char *a, const char *b) {
    OsFileInfo a_info, b_info;
    return os_file_info(a, &a_info) && os_file_info(b, &b_info) &&
           os_file_id_equals(a_info.id, b_info.id);
}

bool os_stream_is_at_path(FILE *stream, const char *path) {
    OsFileInfo stream_info, path_info;
    return os_stream_info(stream, &stream_info) && os_file_info(path, &path_info) &&
           os_file_id_equals(stream_info.id, path_info.id);
}

char *os_file_read_text(const char *path) {
    FILE *stream = os_stream_open(path, OS_OPEN_READ);
    if (!stream)
        return NULL;
    GString *content = g_string_new(NULL);
    char block[READ_BLOCK_SIZE];
    for (size_t count; (count = fread(block, 1, sizeof block, stream)) > 0;)
        g_string_append_len(content, block, (gssize)count);
    char *text = ferror(stream) ? NULL : rt_copy_text(content->str);
    g_string_free(content, true);
    fclose(stream);
    return text;
}

static bool streams_have_same_content(FILE *a, FILE *b) {
    char a_block[READ_BLOCK_SIZE], b_block[READ_BLOCK_SIZE];
    for (bool is_empty = true;; is_empty = false) {
        const size_t count = fread(a_block, 1, sizeof a_block, a);
        if (fread(b_block, 1, sizeof b_block, b) != count || memcmp(a_block, b_block, count) != 0)
            return false;
        if (count == 0)
            return !is_empty && !ferror(a) && !ferror(b);
    }
}

bool os_files_have_same_content(const char *a, const char *b) {
    FILE *a_stream = os_is_file(a) ? os_stream_open(a, OS_OPEN_READ) : NULL;
    FILE *b_stream = os_is_file(b) ? os_stream_open(b, OS_OPEN_READ) : NULL;
    const bool is_same = a_stream && b_stream && streams_have_same_content(a_stream, b_stream);
    g_clear_pointer(&a_stream, fclose);
    g_clear_pointer(&b_stream, fclose);
    return is_same;
}

char *os_folder_create_temporary(void) {
    char *path = rt_format("%s/retake-XXXXXX", g_get_tmp_dir());
    if (g_mkdtemp(path))
        return path;
    free(path);
    return NULL;
}
