#include "base/places.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/shell.h"

#define ALLOW "RETAKE_ALLOW"

void rt_places_add(Places *places, const char *folder) {
    char *real = realpath(folder, NULL);
    if (real)
        PUSH(*places, real);
}

void rt_places_add_beside(Places *places, const char *file) {
    char *folder = rt_folder_of(file);
    rt_places_add(places, folder);
    free(folder);
}

void rt_places_free(Places *places) {
    EACH (place, *places)
        free(*place);
    free(places->items);
    *places = (Places){0};
}

// Hidden names are where keys and passwords are kept.
static bool holds(const Places *places, const char *real) {
    for (size_t i = 0; places && i < places->count; i++) {
        const char *place = places->items[i];
        size_t length = place[1] ? strlen(place) : 0;
        if (strncmp(real, place, length) == 0 && (real[length] == '/' || !real[length]) &&
            !strstr(real + length, "/."))
            return true;
    }
    return false;
}

static void add_allowed(Places *places) {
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
        return rt_fail(report, "%s: %s", path, strerror(errno));
    Places allowed = {0};
    add_allowed(&allowed);
    bool is_allowed = holds(&allowed, real);
    if (!is_allowed && !strchr(real, ':')) {
        const char *old = getenv(ALLOW);
        char *list = old && *old ? rt_format("%s:%s", old, real) : rt_copy_text(real);
        if (setenv(ALLOW, list, 1) != 0)
            rt_out_of_memory();
        is_allowed = true;
        free(list);
    }
    rt_places_free(&allowed);
    free(real);
    return is_allowed ||
           rt_fail(report, "%s: a path with a colon cannot be allowed; allow a folder above it",
                   path);
}

bool rt_is_confined(void) {
    const char *value = getenv("RETAKE_CONFINE");
    return value && *value && strcmp(value, "0") != 0;
}

// Services start in the root, and shells at home, without anyone having chosen to.
static bool is_working_folder_given(void) {
    const char *home = getenv("HOME");
    return !rt_is_confined() && !rt_same_file(".", "/") && !(home && rt_same_file(".", home));
}

static bool is_usual(const char *holder, const char *real) {
    Places usual = {0};
    if (is_working_folder_given())
        rt_places_add(&usual, ".");
    if (holder)
        rt_places_add_beside(&usual, holder);
    add_allowed(&usual);
    bool found = holds(&usual, real);
    rt_places_free(&usual);
    return found;
}

static bool refuse(const char *path, const char *real, Report *report) {
    bool stands_alone = rt_is_folder(real) || *rt_base_name(real) == '.';
    char *place = stands_alone ? rt_copy_text(real) : rt_folder_of(real);
    char *word = rt_shell_word(place);
    bool is_plain = strcmp(path, real) == 0;
    rt_fail(report,
            "%.250s is outside the folders that Retake was given%s%s%.250s. If you trust the file "
            "that names it, add --allow %s",
            path, strstr(real, "/.") ? ", or hidden in them" : "", is_plain ? "" : ": it leads to ",
            is_plain ? "" : real, word);
    free(word);
    free(place);
    return false;
}

bool rt_places_check(const Places *places, const char *holder, const char *path, Report *report) {
    char *real = realpath(path, NULL);
    // What has no real path can still be opened, if that is too long or the file was removed.
    if (!real)
        return access(path, F_OK) != 0 ||
               rt_fail(report, "%.400s: cannot tell which folder it is in", path);
    bool allowed = holds(places, real) || is_usual(holder, real) || refuse(path, real, report);
    free(real);
    return allowed;
}

bool rt_check_not_url(const char *reference, Report *report) {
    return !strstr(reference, "://") ||
           rt_fail(report, "%.400s is a URL; put the file beside the one that names it", reference);
}
