// The rules of paths that differ between systems only in the separator.
#include "os/path.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "base/memory.h"
#include "os/environment.h"
#include "os/file.h"

const char OS_PATH_LIST_SEPARATOR = G_SEARCHPATH_SEPARATOR;
const char OS_PATH_ROOT[] = "/";

bool os_path_is_separator(char character) {
    return G_IS_DIR_SEPARATOR(character);
}

bool os_path_is_absolute(const char *path) {
    return g_path_is_absolute(path);
}

bool os_path_has_folder(const char *path) {
    return os_path_base_name(path) != path;
}

bool os_path_is_plain_name(const char *name) {
    return *name && !os_path_has_folder(name) && strcmp(name, "..") != 0;
}

bool os_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(os_path_base_name(path), '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

const char *os_path_base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !os_path_is_separator(name[-1]))
        name--;
    return name;
}

// The length of the root at the start of `path`, with its separator. 0 for a relative path.
static size_t root_length(const char *path) {
    const char *rest = g_path_skip_root(path);
    return rest ? (size_t)(rest - path) : 0;
}

char *os_path_folder(const char *path) {
    size_t length = (size_t)(os_path_base_name(path) - path);
    if (length == 0)
        return rt_copy_text(".");
    if (length > root_length(path))
        length--; // only a root keeps its separator
    return rt_format("%.*s", (int)length, path);
}

static bool ends_with_separator(const char *path) {
    return *path && os_path_is_separator(path[strlen(path) - 1]);
}

char *os_path_join(const char *folder, const char *name) {
    return rt_format("%s%s%s", folder, ends_with_separator(folder) ? "" : "/", name);
}

char *os_path_beside(const char *file, const char *path) {
    if (os_path_is_absolute(path))
        return rt_copy_text(path);
    return rt_format("%.*s%s", (int)(os_path_base_name(file) - file), file, path);
}

void os_path_convert_backslashes(const char *file, char *reference) {
    if (!strchr(reference, '\\'))
        return;
    char *path = os_path_beside(file, reference);
    // Where a backslash can be part of a name, a file that has that very name comes first.
    if (os_path_is_separator('\\') || !os_exists(path))
        g_strdelimit(reference, "\\", '/');
    free(path);
}

char *os_path_relative(const char *path, const char *file) {
    size_t shared_length = 0; // of the folders that both start with, and their separators
    for (size_t i = 0; path[i] && path[i] == file[i]; i++) {
        if (os_path_is_separator(path[i]))
            shared_length = i + 1;
    }
    if (shared_length <= root_length(path))
        return NULL;
    char *relative = rt_copy_text(path + shared_length);
    // Each folder that `file` lies below the shared ones needs a "..".
    for (const char *character = file + shared_length; *character; character++) {
        if (!os_path_is_separator(*character))
            continue;
        char *from_below = os_path_join("..", relative);
        free(relative);
        relative = from_below;
    }
    return relative;
}

const char *os_path_below(const char *folder, const char *path) {
    size_t length = strlen(folder);
    assert(length > 0);
    if (ends_with_separator(folder))
        length--;
    for (size_t i = 0; i < length; i++) {
        if (path[i] != folder[i] &&
            !(os_path_is_separator(path[i]) && os_path_is_separator(folder[i])))
            return NULL;
    }
    const char *rest = path + length;
    return !*rest || os_path_is_separator(*rest) ? rest : NULL;
}

bool os_path_has_hidden_part(const char *path, const char *rest) {
    if (rest < path + root_length(path))
        rest = path + root_length(path); // Windows marks a drive as hidden
    while (*rest) {
        const char *end = rest;
        while (*end && !os_path_is_separator(*end))
            end++;
        char *leading_path = rt_format("%.*s", (int)(end - path), path);
        const bool is_hidden = end > rest && (*rest == '.' || os_is_marked_hidden(leading_path));
        free(leading_path);
        if (is_hidden)
            return true;
        rest = *end ? end + 1 : end;
    }
    return false;
}

int os_path_compare_naturally(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    while (*a && *b) {
        const size_t a_digit_count = strspn(a, digits), b_digit_count = strspn(b, digits);
        if (a_digit_count && b_digit_count && a_digit_count != b_digit_count)
            return a_digit_count < b_digit_count ? -1 : 1;
        if (g_ascii_tolower(*a) != g_ascii_tolower(*b))
            break;
        a++;
        b++;
    }
    return (guchar)g_ascii_tolower(*a) - (guchar)g_ascii_tolower(*b);
}

char *os_path_expand_home(const char *path) {
    const char *home = os_home_folder();
    if (home && path[0] == '~' && (!path[1] || os_path_is_separator(path[1])))
        return rt_format("%s%s", home, path + 1);
    return rt_copy_text(path);
}

char *os_path_with_real_folder(const char *path) {
    // This corrects the letter case of the name, where the system ignores that.
    char *real_path = os_is_file(path) && !os_is_link(path) ? os_path_real(path) : NULL;
    if (real_path)
        return real_path;
    char *folder = os_path_folder(path);
    char *real_folder = os_path_real(folder);
    char *result =
        real_folder ? os_path_join(real_folder, os_path_base_name(path)) : rt_copy_text(path);
    free(real_folder);
    free(folder);
    return result;
}
