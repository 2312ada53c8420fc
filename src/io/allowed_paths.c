#include "io/allowed_paths.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "io/read.h"
#include "io/remembered_paths.h"
#include "os/shell.h"

#define ALLOW "RETAKE_ALLOW"             // the user's; separated by colons
#define SHOT_PLACES "RETAKE_SHOT_PLACES" // only for Retake's own processes; a real path a line

// With the context that callers add, a longer refusal might be cut in the middle of its command.
enum { LONGEST_REFUSAL = 700 };

static _Thread_local PathSet refused;

static void append_to_variable(const char *name, char separator, const char *entry) {
    const char *old = getenv(name);
    char *list = old && *old ? rt_format("%s%c%s", old, separator, entry) : rt_copy_text(entry);
    if (setenv(name, list, 1) != 0)
        rt_out_of_memory();
    free(list);
}

static void add_user_allowed(PathSet *places) {
    for (const char *list = getenv(ALLOW); list && *list; list += *list == ':') {
        char *entry = rt_format("%.*s", (int)strcspn(list, ":"), list);
        path_set_add(places, entry);
        list += strlen(entry);
        free(entry);
    }
}

bool allowed_paths_add(const char *path, Report *report) {
    char *real = realpath(path, NULL);
    if (!real)
        return io_fail_from_errno(path, report);
    PathSet allowed = {0};
    add_user_allowed(&allowed);
    const bool is_new = !path_set_contains(&allowed, real), fits = !strchr(real, ':');
    if (is_new && fits)
        append_to_variable(ALLOW, ':', real);
    path_set_free(&allowed);
    free(real);
    return !is_new || fits ||
           rt_fail(report, "%s: a path with a colon cannot be allowed; allow a folder above it",
                   path);
}

void allowed_paths_add_for_shot(const char *path) {
    char *real = realpath(path, NULL);
    PathSet allowed = {0};
    path_set_add_lines(&allowed, getenv(SHOT_PLACES));
    if (real && !strpbrk(real, "\r\n") && !path_set_contains(&allowed, real))
        append_to_variable(SHOT_PLACES, '\n', real);
    path_set_free(&allowed);
    free(real);
}

bool allowed_paths_is_for_this_run_only(const char *real_path) {
    PathSet once = {0}, for_shot = {0};
    add_user_allowed(&once);
    path_set_add_lines(&for_shot, getenv(SHOT_PLACES));
    const bool is_once =
        path_set_contains(&once, real_path) && !path_set_contains(&for_shot, real_path);
    path_set_free(&once);
    path_set_free(&for_shot);
    return is_once;
}

void allowed_paths_clear_for_shot(void) {
    unsetenv(SHOT_PLACES);
}

bool allowed_paths_is_confined(void) {
    const char *value = getenv("RETAKE_CONFINE");
    return value && *value && strcmp(value, "0") != 0;
}

static PathSet allowed_places(const char *holder) {
    PathSet places = allowed_paths_is_confined() ? (PathSet){0} : remembered_paths_load();
    if (holder)
        path_set_add_folder_of(&places, holder);
    add_user_allowed(&places);
    path_set_add_lines(&places, getenv(SHOT_PLACES));
    return places;
}

// Leaves `*real` NULL for a path that does not exist.
static bool resolve(const char *path, char **real, Report *report) {
    // What has no real path can still be opened, if that is too long or the file was removed.
    return (*real = realpath(path, NULL)) || access(path, F_OK) != 0 ||
           rt_fail(report, "%.400s: cannot tell which folder it is in", path);
}

// `cure` is what has to be allowed, for `path` and for any other files that are refused with it.
static bool refuse(const char *path, const char *real, const PathSet *cure, Report *report) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.200s is outside the folders that Retake was given%s", path,
                    strstr(real, "/.") ? ", or hidden in them" : "");
    if (strcmp(path, real) != 0 && strcmp(real, cure->items[0]) != 0)
        g_string_append_printf(text, ": it leads to %.200s", real);
    if (cure->count > 1)
        g_string_append_printf(text, ", and so %s %zu more", cure->count > 2 ? "are" : "is",
                               cure->count - 1);
    g_string_append_printf(text, ". If you trust the file that names it, %s",
                           allowed_paths_is_confined() ? "add" : "run: retake allow");
    EACH (place, *cure) {
        char *word = os_shell_quote(*place);
        if (place == cure->items || text->len + strlen(word) < LONGEST_REFUSAL)
            g_string_append_printf(text, " %s%s", allowed_paths_is_confined() ? "--allow " : "",
                                   word);
        if (!path_set_contains(&refused, *place))
            PUSH(refused, rt_copy_text(*place));
        free(word);
    }
    rt_fail(report, "%s", text->str);
    g_string_free(text, true);
    return false;
}

// Nobody should be advised to allow their whole home, or a folder that holds it.
static bool refuse_with_folder(const char *path, const char *real, Report *report) {
    PathSet folder = {0}, file = {0};
    PUSH(folder, os_path_folder(real));
    PUSH(file, rt_copy_text(real));
    const bool stands_alone = os_is_folder(real) || *os_path_base_name(real) == '.' ||
                              path_set_contains(&folder, g_get_home_dir());
    refuse(path, real, stands_alone ? &file : &folder, report);
    path_set_free(&folder);
    path_set_free(&file);
    return false;
}

bool allowed_paths_check(const PathSet *places, const char *holder, const char *path,
                         Report *report) {
    char *real;
    bool is_allowed = resolve(path, &real, report);
    if (real && !path_set_contains(places, real)) {
        PathSet allowed = allowed_places(holder);
        is_allowed = path_set_contains(&allowed, real) || refuse_with_folder(path, real, report);
        path_set_free(&allowed);
    }
    free(real);
    return is_allowed;
}

bool allowed_paths_check_all(const char *holder, char *const *paths, size_t count, Report *report) {
    PathSet allowed = allowed_places(holder), outside = {0};
    const char *first_outside = NULL;
    bool resolved = true;
    for (size_t i = 0; resolved && i < count; i++) {
        char *real;
        resolved = resolve(paths[i], &real, report);
        if (real && !path_set_contains(&allowed, real) && !path_set_contains(&outside, real)) {
            first_outside = first_outside ? first_outside : paths[i];
            PUSH(outside, rt_copy_text(real));
        }
        free(real);
    }
    const bool is_allowed =
        resolved && (!outside.count || refuse(first_outside, outside.items[0], &outside, report));
    path_set_free(&allowed);
    path_set_free(&outside);
    return is_allowed;
}

PathSet allowed_paths_collect_refused(void) {
    const PathSet taken = refused;
    refused = (PathSet){0};
    return taken;
}

bool allowed_paths_check_not_url(const char *reference, Report *report) {
    return !strstr(reference, "://") ||
           rt_fail(report, "%.400s is a URL; put the file beside the one that names it", reference);
}
