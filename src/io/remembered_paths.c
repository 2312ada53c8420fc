// Reading and changing the user's list of remembered paths.
#include "io/remembered_paths.h"

#include <glib.h>
#include <string.h>

#include "io/output.h"
#include "io/read.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/path.h"

// The file that holds the list, for free().
static char *list_file_path(void) {
    char *folder = os_path_join(os_settings_folder(), "retake");
    char *path = os_path_join(folder, "allowed.txt");
    free(folder);
    return path;
}

PathSet remembered_paths_load(void) {
    char *list_path = list_file_path();
    char *text = os_file_read_text(list_path);
    PathSet set = {0};
    path_set_add_lines(&set, text);
    free(text);
    free(list_path);
    return set;
}

// Appending lets several processes add paths at once. Sets errno on failure.
static bool append_line(const char *list_path, const char *line) {
    FILE *file = os_stream_open(list_path, OS_OPEN_APPEND);
    if (!file)
        return false;
    // The user may have typed the last line without its line break.
    const bool lacks_line_break = fseek(file, -1, SEEK_END) == 0 && fgetc(file) != '\n';
    fseek(file, 0, SEEK_END); // C requires a seek between a read and a write
    fprintf(file, "%s%s\n", lacks_line_break ? "\n" : "", line);
    return fclose(file) == 0;
}

static bool append_to_list(const char *real_path, Report *report) {
    char *list_path = list_file_path();
    char *folder = os_path_folder(list_path);
    const bool is_appended = os_folder_create_private(folder) && append_line(list_path, real_path);
    if (!is_appended)
        io_fail_from_errno(list_path, report);
    free(folder);
    free(list_path);
    return is_appended;
}

static bool is_remembered(const char *real_path) {
    PathSet set = remembered_paths_load();
    const bool is_contained = path_set_contains(&set, real_path);
    path_set_free(&set);
    return is_contained;
}

bool remembered_paths_add(const char *path, Report *report) {
    char *real_path = os_path_real(path);
    if (!real_path)
        return io_fail_from_errno(path, report);
    bool is_added = true;
    if (strpbrk(real_path, "\r\n"))
        is_added = rt_fail(report, "%s: a path with a line break cannot be remembered", path);
    else if (!is_remembered(real_path))
        is_added = append_to_list(real_path, report);
    free(real_path);
    return is_added;
}

// A path that no longer exists can only be matched by its spelling.
static bool entry_matches(const char *entry, const char *path) {
    char *absolute_path = os_path_normalize(path);
    const bool is_match = strcmp(entry, absolute_path) == 0 || os_is_same_file(entry, path);
    free(absolute_path);
    return is_match;
}

bool remembered_paths_remove(const char *path, Report *report) {
    PathSet set = remembered_paths_load();
    GString *other_lines = g_string_new(NULL);
    bool is_listed = false;
    EACH (entry, set) {
        if (entry_matches(*entry, path))
            is_listed = true;
        else
            g_string_append_printf(other_lines, "%s\n", *entry);
    }
    char *list_path = list_file_path();
    const bool is_removed =
        is_listed ? output_write_file(list_path, other_lines->str, other_lines->len, report)
                  : rt_fail(report, "%s is not among the paths that `retake allow` lists", path);
    free(list_path);
    g_string_free(other_lines, true);
    path_set_free(&set);
    return is_removed;
}
