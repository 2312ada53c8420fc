// The check of the files that a replay or a shot names, and the wording of its refusals.
#include "io/allowed_paths.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "io/read.h"
#include "io/remembered_paths.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/path.h"
#include "os/shell.h"

// The user may set this one, to a list like $PATH.
#define RUN_PATHS_VARIABLE "RETAKE_ALLOW"
// Only Retake's own processes set this one. It has a real path on each line.
#define SHOT_PATHS_VARIABLE "RETAKE_SHOT_PLACES"
#define CONFINE_VARIABLE "RETAKE_CONFINE"

// With the context that callers add, a longer refusal might be cut in the middle of its command.
enum { MAX_REFUSAL_LENGTH = 700 };

static _Thread_local PathSet refused_paths;

static void append_to_variable(const char *name, char separator, const char *entry) {
    const char *old_list = os_environment_get(name);
    char *list = old_list && *old_list ? rt_format("%s%c%s", old_list, separator, entry)
                                       : rt_copy_text(entry);
    os_environment_set(name, list);
    free(list);
}

static void add_run_paths(PathSet *set) {
    const char *list = os_environment_get(RUN_PATHS_VARIABLE);
    if (!list)
        return;
    const char separator[] = {OS_PATH_LIST_SEPARATOR, '\0'};
    char **entries = g_strsplit(list, separator, -1);
    for (char **entry = entries; *entry; entry++)
        path_set_add(set, *entry);
    g_strfreev(entries);
}

static void add_shot_paths(PathSet *set) {
    path_set_add_lines(set, os_environment_get(SHOT_PATHS_VARIABLE));
}

static bool is_allowed_for_run(const char *real_path) {
    PathSet run_paths = {0};
    add_run_paths(&run_paths);
    const bool is_allowed = path_set_contains(&run_paths, real_path);
    path_set_free(&run_paths);
    return is_allowed;
}

static bool is_allowed_for_shot(const char *real_path) {
    PathSet shot_paths = {0};
    add_shot_paths(&shot_paths);
    const bool is_allowed = path_set_contains(&shot_paths, real_path);
    path_set_free(&shot_paths);
    return is_allowed;
}

bool allowed_paths_add(const char *path, Report *report) {
    char *real_path = os_path_real(path);
    if (!real_path)
        return io_fail_from_errno(path, report);
    const bool is_new = !is_allowed_for_run(real_path);
    const bool fits_in_list = !strchr(real_path, OS_PATH_LIST_SEPARATOR);
    if (is_new && fits_in_list)
        append_to_variable(RUN_PATHS_VARIABLE, OS_PATH_LIST_SEPARATOR, real_path);
    free(real_path);
    if (is_new && !fits_in_list)
        return rt_fail(report, "%s: a path with a %s cannot be allowed; allow a folder above it",
                       path, OS_PATH_LIST_SEPARATOR == ':' ? "colon" : "semicolon");
    return true;
}

void allowed_paths_add_for_shot(const char *path) {
    char *real_path = os_path_real(path);
    if (real_path && !strpbrk(real_path, "\r\n") && !is_allowed_for_shot(real_path))
        append_to_variable(SHOT_PATHS_VARIABLE, '\n', real_path);
    free(real_path);
}

void allowed_paths_clear_for_shot(void) {
    os_environment_unset(SHOT_PATHS_VARIABLE);
}

bool allowed_paths_is_for_this_run_only(const char *real_path) {
    return is_allowed_for_run(real_path) && !is_allowed_for_shot(real_path);
}

void allowed_paths_confine(void) {
    os_environment_set(CONFINE_VARIABLE, "1");
}

bool allowed_paths_is_confined(void) {
    const char *value = os_environment_get(CONFINE_VARIABLE);
    return value && *value && strcmp(value, "0") != 0;
}

// Everything that `naming_file` (which may be NULL) may name, for path_set_free.
static PathSet gather_allowed_paths(const char *naming_file) {
    PathSet set = allowed_paths_is_confined() ? (PathSet){0} : remembered_paths_load();
    if (naming_file)
        path_set_add_folder_of(&set, naming_file);
    add_run_paths(&set);
    add_shot_paths(&set);
    return set;
}

static bool is_on_share(const char *path, const char *share) {
    char *own_share = os_path_network_share(path);
    const bool is_same = own_share && g_ascii_strcasecmp(own_share, share) == 0;
    free(own_share);
    return is_same;
}

static bool has_path_on_share(const PathSet *set, const char *share) {
    for (size_t i = 0; set && i < set->count; i++) {
        if (is_on_share(set->items[i], share))
            return true;
    }
    return false;
}

// Merely asking about a file on a network share sends the user's credentials to its server. So a
// share is contacted only if something on it is allowed already, and this looks at no file.
static bool check_share(const PathSet *extra_paths, const char *naming_file, const char *path,
                        Report *report) {
    char *share = os_path_network_share(path);
    if (!share)
        return true;
    PathSet allowed_paths = gather_allowed_paths(naming_file);
    const bool is_known = (naming_file && is_on_share(naming_file, share)) ||
                          has_path_on_share(extra_paths, share) ||
                          has_path_on_share(&allowed_paths, share);
    path_set_free(&allowed_paths);
    free(share);
    return is_known ||
           rt_fail(report,
                   "%.200s is on a network share that Retake was not given. If you trust the file "
                   "that names it, and that server, give its folder to %s",
                   path, allowed_paths_is_confined() ? "--allow" : "`retake allow`");
}

// Sets `*real_path`, for free(), or to NULL for a path that does not exist. Fails for one that can
// be opened and yet has no real path, as when that is too long or the file has been removed.
static bool find_real_path(const char *path, char **real_path, Report *report) {
    *real_path = os_path_real(path);
    if (!*real_path && os_exists(path))
        return rt_fail(report, "%.400s: cannot tell which folder it is in", path);
    return true;
}

static void append_advice(GString *message, const PathSet *paths_to_allow) {
    const bool is_confined = allowed_paths_is_confined();
    g_string_append_printf(message, ". If you trust the file that names it, %s",
                           is_confined ? "add" : "run: retake allow");
    for (size_t i = 0; i < paths_to_allow->count; i++) {
        char *word = os_shell_quote(paths_to_allow->items[i]);
        if (i == 0 || message->len + strlen(word) < MAX_REFUSAL_LENGTH)
            g_string_append_printf(message, " %s%s", is_confined ? "--allow " : "", word);
        free(word);
    }
}

// Fails with the refusal of `path`. `paths_to_allow` would let in that file, and any others that
// are refused with it.
static bool refuse(const char *path, const char *real_path, const PathSet *paths_to_allow,
                   Report *report) {
    assert(paths_to_allow->count > 0);
    const size_t other_count = paths_to_allow->count - 1;
    GString *message = g_string_new(NULL);
    g_string_printf(message, "%.200s is outside the folders that Retake was given%s", path,
                    os_path_has_hidden_part(real_path, real_path) ? ", or hidden in them" : "");
    if (strcmp(path, real_path) != 0 && strcmp(real_path, paths_to_allow->items[0]) != 0)
        g_string_append_printf(message, ": it leads to %.200s", real_path);
    if (other_count > 0)
        g_string_append_printf(message, ", and so %s %zu more", other_count > 1 ? "are" : "is",
                               other_count);
    append_advice(message, paths_to_allow);
    rt_fail(report, "%s", message->str);
    g_string_free(message, true);

    EACH (path_to_allow, *paths_to_allow) {
        if (!path_set_contains(&refused_paths, *path_to_allow))
            PUSH(refused_paths, rt_copy_text(*path_to_allow));
    }
    return false;
}

// Advises allowing the file's folder, where that would help and is safe: nobody should be advised
// to allow their whole home, or a folder that holds it.
static bool refuse_advising_folder(const char *path, const char *real_path, Report *report) {
    PathSet folder = {0};
    PathSet file = {0};
    PUSH(folder, os_path_folder(real_path));
    PUSH(file, rt_copy_text(real_path));
    const bool advises_file_alone =
        os_is_folder(real_path) ||
        os_path_has_hidden_part(real_path, os_path_base_name(real_path)) ||
        path_set_contains(&folder, os_home_folder_or_default());
    refuse(path, real_path, advises_file_alone ? &file : &folder, report);
    path_set_free(&folder);
    path_set_free(&file);
    return false;
}

bool allowed_paths_check(const PathSet *extra_paths, const char *naming_file, const char *path,
                         Report *report) {
    char *real_path;
    if (!check_share(extra_paths, naming_file, path, report) ||
        !find_real_path(path, &real_path, report))
        return false;
    bool is_allowed = !real_path || path_set_contains(extra_paths, real_path);
    if (!is_allowed) {
        PathSet allowed_paths = gather_allowed_paths(naming_file);
        is_allowed = path_set_contains(&allowed_paths, real_path);
        path_set_free(&allowed_paths);
    }
    if (!is_allowed)
        refuse_advising_folder(path, real_path, report);
    free(real_path);
    return is_allowed;
}

bool allowed_paths_check_all(const char *naming_file, char *const *paths, size_t count,
                             Report *report) {
    PathSet allowed_paths = gather_allowed_paths(naming_file);
    PathSet outside_paths = {0};
    const char *first_outside_path = NULL; // as the shot spells it
    bool is_allowed = true;
    for (size_t i = 0; is_allowed && i < count; i++) {
        char *real_path = NULL;
        is_allowed = check_share(NULL, naming_file, paths[i], report) &&
                     find_real_path(paths[i], &real_path, report);
        if (real_path && !path_set_contains(&allowed_paths, real_path) &&
            !path_set_contains(&outside_paths, real_path)) {
            if (!first_outside_path)
                first_outside_path = paths[i];
            PUSH(outside_paths, rt_copy_text(real_path));
        }
        free(real_path);
    }
    if (is_allowed && outside_paths.count > 0)
        is_allowed = refuse(first_outside_path, outside_paths.items[0], &outside_paths, report);
    path_set_free(&allowed_paths);
    path_set_free(&outside_paths);
    return is_allowed;
}

PathSet allowed_paths_collect_refused(void) {
    const PathSet collected_paths = refused_paths;
    refused_paths = (PathSet){0};
    return collected_paths;
}

bool allowed_paths_check_not_url(const char *reference, Report *report) {
    if (strstr(reference, "://"))
        return rt_fail(report, "%.400s is a URL; put the file beside the one that names it",
                       reference);
    return true;
}
