#include "base/places.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/remembered.h"
#include "base/shell.h"

#define ALLOW "RETAKE_ALLOW"             // the user's; separated by colons
#define SHOT_PLACES "RETAKE_SHOT_PLACES" // only for Retake's own processes; a real path a line

// With the context that callers add, a longer refusal might be cut in the middle of its command.
enum { LONGEST_REFUSAL = 700 };

static _Thread_local Places refused;

static void append_to_variable(const char *name, char separator, const char *entry) {
    const char *old = getenv(name);
    char *list = old && *old ? rt_format("%s%c%s", old, separator, entry) : rt_copy_text(entry);
    if (setenv(name, list, 1) != 0)
        rt_out_of_memory();
    free(list);
}

static void add_user_allowed(Places *places) {
    for (const char *list = getenv(ALLOW); list && *list; list += *list == ':') {
        char *entry = rt_format("%.*s", (int)strcspn(list, ":"), list);
        rt_places_add(places, entry);
        list += strlen(entry);
        free(entry);
    }
}

bool rt_allow(const char *path, Report *report) {
    char *real = realpath(path, NULL);
    if (!real)
        return rt_fail_from_errno(path, report);
    Places allowed = {0};
    add_user_allowed(&allowed);
    const bool is_new = !rt_places_contain(&allowed, real), fits = !strchr(real, ':');
    if (is_new && fits)
        append_to_variable(ALLOW, ':', real);
    rt_places_free(&allowed);
    free(real);
    return !is_new || fits ||
           rt_fail(report, "%s: a path with a colon cannot be allowed; allow a folder above it",
                   path);
}

void rt_allow_for_shot(const char *path) {
    char *real = realpath(path, NULL);
    Places allowed = {0};
    rt_places_add_lines(&allowed, getenv(SHOT_PLACES));
    if (real && !strpbrk(real, "\r\n") && !rt_places_contain(&allowed, real))
        append_to_variable(SHOT_PLACES, '\n', real);
    rt_places_free(&allowed);
    free(real);
}

bool rt_is_allowed_only_once(const char *real_path) {
    Places once = {0}, for_shot = {0};
    add_user_allowed(&once);
    rt_places_add_lines(&for_shot, getenv(SHOT_PLACES));
    const bool is_once =
        rt_places_contain(&once, real_path) && !rt_places_contain(&for_shot, real_path);
    rt_places_free(&once);
    rt_places_free(&for_shot);
    return is_once;
}

void rt_revoke_shot_places(void) {
    unsetenv(SHOT_PLACES);
}

bool rt_is_confined(void) {
    const char *value = getenv("RETAKE_CONFINE");
    return value && *value && strcmp(value, "0") != 0;
}

static Places allowed_places(const char *holder) {
    Places places = rt_is_confined() ? (Places){0} : rt_remembered();
    if (holder)
        rt_places_add_beside(&places, holder);
    add_user_allowed(&places);
    rt_places_add_lines(&places, getenv(SHOT_PLACES));
    return places;
}

// Leaves `*real` NULL for a path that does not exist.
static bool resolve(const char *path, char **real, Report *report) {
    // What has no real path can still be opened, if that is too long or the file was removed.
    return (*real = realpath(path, NULL)) || access(path, F_OK) != 0 ||
           rt_fail(report, "%.400s: cannot tell which folder it is in", path);
}

// `cure` is what has to be allowed, for `path` and for any other files that are refused with it.
static bool refuse(const char *path, const char *real, const Places *cure, Report *report) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.200s is outside the folders that Retake was given%s", path,
                    strstr(real, "/.") ? ", or hidden in them" : "");
    if (strcmp(path, real) != 0 && strcmp(real, cure->items[0]) != 0)
        g_string_append_printf(text, ": it leads to %.200s", real);
    if (cure->count > 1)
        g_string_append_printf(text, ", and so %s %zu more", cure->count > 2 ? "are" : "is",
                               cure->count - 1);
    g_string_append_printf(text, ". If you trust the file that names it, %s",
                           rt_is_confined() ? "add" : "run: retake allow");
    EACH (place, *cure) {
        char *word = rt_shell_word(*place);
        if (place == cure->items || text->len + strlen(word) < LONGEST_REFUSAL)
            g_string_append_printf(text, " %s%s", rt_is_confined() ? "--allow " : "", word);
        if (!rt_places_contain(&refused, *place))
            PUSH(refused, rt_copy_text(*place));
        free(word);
    }
    rt_fail(report, "%s", text->str);
    g_string_free(text, true);
    return false;
}

// Nobody should be advised to allow their whole home, or a folder that holds it.
static bool refuse_with_folder(const char *path, const char *real, Report *report) {
    Places folder = {0}, file = {0};
    PUSH(folder, rt_folder_of(real));
    PUSH(file, rt_copy_text(real));
    const bool stands_alone = rt_is_folder(real) || *rt_base_name(real) == '.' ||
                              rt_places_contain(&folder, g_get_home_dir());
    refuse(path, real, stands_alone ? &file : &folder, report);
    rt_places_free(&folder);
    rt_places_free(&file);
    return false;
}

bool rt_places_check(const Places *places, const char *holder, const char *path, Report *report) {
    char *real;
    bool is_allowed = resolve(path, &real, report);
    if (real && !rt_places_contain(places, real)) {
        Places allowed = allowed_places(holder);
        is_allowed = rt_places_contain(&allowed, real) || refuse_with_folder(path, real, report);
        rt_places_free(&allowed);
    }
    free(real);
    return is_allowed;
}

bool rt_check_named_files(const char *holder, char *const *paths, size_t count, Report *report) {
    Places allowed = allowed_places(holder), outside = {0};
    const char *first_outside = NULL;
    bool resolved = true;
    for (size_t i = 0; resolved && i < count; i++) {
        char *real;
        resolved = resolve(paths[i], &real, report);
        if (real && !rt_places_contain(&allowed, real) && !rt_places_contain(&outside, real)) {
            first_outside = first_outside ? first_outside : paths[i];
            PUSH(outside, rt_copy_text(real));
        }
        free(real);
    }
    const bool is_allowed =
        resolved && (!outside.count || refuse(first_outside, outside.items[0], &outside, report));
    rt_places_free(&allowed);
    rt_places_free(&outside);
    return is_allowed;
}

Places rt_collect_refused(void) {
    const Places taken = refused;
    refused = (Places){0};
    return taken;
}

bool rt_check_not_url(const char *reference, Report *report) {
    return !strstr(reference, "://") ||
           rt_fail(report, "%.400s is a URL; put the file beside the one that names it", reference);
}
