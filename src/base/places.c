#include "base/places.h"

#include <errno.h>
#include <string.h>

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

static bool holds(const Places *places, const char *real) {
    for (size_t i = 0; places && i < places->count; i++) {
        size_t length = strlen(places->items[i]);
        if (strncmp(real, places->items[i], length) == 0 &&
            (length == 1 || real[length] == '/' || !real[length]))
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

static bool is_usual(const char *holder, const char *real) {
    Places usual = {0};
    if (!rt_same_file(".", "/")) // where services start
        rt_places_add(&usual, ".");
    if (holder)
        rt_places_add_beside(&usual, holder);
    add_allowed(&usual);
    bool found = holds(&usual, real);
    rt_places_free(&usual);
    return found;
}

static bool has_one_of(const char *path, const char *extensions) {
    bool found = false;
    for (; !found && *extensions; extensions += *extensions == '|') {
        char *extension = rt_format(".%.*s", (int)strcspn(extensions, "|"), extensions);
        found = rt_has_extension(path, extension);
        extensions += strlen(extension) - 1;
        free(extension);
    }
    return found;
}

static bool is_confined(void) {
    const char *value = getenv("RETAKE_CONFINE");
    return value && *value && strcmp(value, "0") != 0;
}

bool rt_places_check_kind(const Places *places, const char *holder, const char *path,
                          const char *extensions, Report *report) {
    char *real = realpath(path, NULL);
    if (!real) // a real path that is too long to spell can still be opened
        return errno == ENOENT || errno == ENOTDIR ||
               rt_fail(report, "%s: %s", path, strerror(errno));
    bool allowed = holds(places, real) || is_usual(holder, real) ||
                   (!is_confined() && has_one_of(real, extensions));
    if (!allowed) {
        char *folder = rt_is_folder(real) ? rt_copy_text(real) : rt_folder_of(real);
        char *word = rt_shell_word(folder);
        rt_fail(report,
                "%.400s is outside the folders that Retake was given; if you trust the file that "
                "names it, add --allow %s",
                path, word);
        free(word);
        free(folder);
    }
    free(real);
    return allowed;
}

bool rt_places_check(const Places *places, const char *holder, const char *path, Report *report) {
    return rt_places_check_kind(places, holder, path, "", report);
}

bool rt_check_not_url(const char *reference, Report *report) {
    return !strstr(reference, "://") ||
           rt_fail(report, "%.400s is a URL; put the file beside the one that names it", reference);
}
