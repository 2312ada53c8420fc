#include "io/remembered_paths.h"

#include <glib.h>
#include <string.h>

#include "io/output.h"
#include "io/read.h"

static char *list_path(void) {
    return rt_format("%s/retake/allowed.txt", g_get_user_config_dir());
}

PathSet remembered_paths_load(void) {
    PathSet places = {0};
    char *path = list_path(), *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    path_set_add_lines(&places, text);
    g_free(text);
    free(path);
    return places;
}

// Appending lets several processes add at once. The line break comes first, in case the last line
// was typed without one.
static bool append(const char *real, Report *report) {
    char *path = list_path(), *folder = os_path_folder(path);
    FILE *file = g_mkdir_with_parents(folder, 0700) == 0 ? fopen(path, "a+b") : NULL;
    if (file) {
        const bool lacks_line_end = fseek(file, -1, SEEK_END) == 0 && fgetc(file) != '\n';
        fseek(file, 0, SEEK_END);
        fprintf(file, "%s%s\n", lacks_line_end ? "\n" : "", real);
    }
    const bool appended = (file && fclose(file) == 0) || io_fail_from_errno(path, report);
    free(folder);
    free(path);
    return appended;
}

bool remembered_paths_add(const char *path, Report *report) {
    char *real = realpath(path, NULL);
    if (!real)
        return io_fail_from_errno(path, report);
    PathSet known = remembered_paths_load();
    const bool is_remembered =
        strpbrk(real, "\r\n")
            ? rt_fail(report, "%s: a path with a line break cannot be remembered", path)
            : path_set_contains(&known, real) || append(real, report);
    path_set_free(&known);
    free(real);
    return is_remembered;
}

static bool is_listed_as(const char *entry, const char *path) {
    char *absolute = g_canonicalize_filename(path, NULL);
    const bool is_same = strcmp(entry, absolute) == 0 || os_is_same_file(entry, path);
    g_free(absolute);
    return is_same;
}

bool remembered_paths_remove(const char *path, Report *report) {
    PathSet known = remembered_paths_load();
    GString *rest = g_string_new(NULL);
    bool is_listed = false;
    EACH (entry, known) {
        if (is_listed_as(*entry, path))
            is_listed = true;
        else
            g_string_append_printf(rest, "%s\n", *entry);
    }
    char *list = list_path();
    const bool is_forgotten =
        is_listed ? output_write_file(list, rest->str, rest->len, report)
                  : rt_fail(report, "%s is not among the paths that `retake allow` lists", path);
    free(list);
    g_string_free(rest, true);
    path_set_free(&known);
    return is_forgotten;
}
