// The operations on files that GLib offers on every system.
#include "os/file.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <string.h>

enum { SHARED_FOLDER_MODE = 0777, PRIVATE_FOLDER_MODE = 0700 };

// Frees GLib's text, and returns a copy for free(). NULL gives NULL.
static char *adopt_glib_text(char *text) {
    char *copy = text ? rt_copy_text(text) : NULL;
    g_free(text);
    return copy;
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
    return g_file_test(path, G_FILE_TEST_EXISTS);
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

char *os_link_target(const char *path) {
    return adopt_glib_text(g_file_read_link(path, NULL));
}

char *os_file_read_text(const char *path) {
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return adopt_glib_text(text);
}

static bool mappings_are_equal(GMappedFile *a, GMappedFile *b) {
    const size_t size = g_mapped_file_get_length(a);
    return size > 0 && size == g_mapped_file_get_length(b) &&
           memcmp(g_mapped_file_get_contents(a), g_mapped_file_get_contents(b), size) == 0;
}

bool os_files_have_same_content(const char *a, const char *b) {
    GMappedFile *a_mapping = g_mapped_file_new(a, false, NULL);
    GMappedFile *b_mapping = g_mapped_file_new(b, false, NULL);
    const bool is_same = a_mapping && b_mapping && mappings_are_equal(a_mapping, b_mapping);
    g_clear_pointer(&a_mapping, g_mapped_file_unref);
    g_clear_pointer(&b_mapping, g_mapped_file_unref);
    return is_same;
}

bool os_file_replace(const char *from, const char *to) {
    return g_rename(from, to) == 0;
}

bool os_remove(const char *path) {
    return g_remove(path) == 0;
}

StringList os_folder_list(const char *path) {
    StringList names = {0};
    GDir *folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return names;
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder))
        PUSH(names, rt_copy_text(name));
    g_dir_close(folder);
    return names;
}

bool os_folder_create(const char *path) {
    return g_mkdir(path, SHARED_FOLDER_MODE) == 0;
}

bool os_folder_create_private(const char *path) {
    return g_mkdir_with_parents(path, PRIVATE_FOLDER_MODE) == 0;
}

bool os_folder_remove_if_empty(const char *path) {
    return g_rmdir(path) == 0;
}

char *os_folder_create_temporary(void) {
    char *path = g_build_filename(g_get_tmp_dir(), "retake-XXXXXX", NULL);
    if (g_mkdtemp(path))
        return adopt_glib_text(path);
    g_free(path);
    return NULL;
}
