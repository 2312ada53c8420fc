// The rules of paths that differ between systems only in the separator.
#include "os/path.h"

#include <glib.h>
#include <string.h>

#include "base/memory.h"
#include "os/environment.h"

const char OS_PATH_LIST_SEPARATOR = G_SEARCHPATH_SEPARATOR;
const char OS_PATH_ROOT[] = G_DIR_SEPARATOR_S;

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
    return rt_format("%s%s%s", folder, ends_with_separator(folder) ? "" : G_DIR_SEPARATOR_S, name);
}

char *os_path_beside(const char *file, const char *path) {
    if (os_path_is_absolute(path))
        return rt_copy_text(path);
    return rt_format("%.*s%s", (int)(os_path_base_name(file) - file), file, path);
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

char *os_path_expand_home(const char *path) {
    const char *home = os_home_folder();
    if (home && path[0] == '~' && (!path[1] || os_path_is_separator(path[1])))
        return rt_format("%s%s", home, path + 1);
    return rt_copy_text(path);
}

char *os_path_normalize(const char *path) {
    char *canonical = g_canonicalize_filename(path, NULL);
    char *copy = rt_copy_text(canonical);
    g_free(canonical);
    return copy;
}

char *os_path_with_real_folder(const char *path) {
    char *folder = os_path_folder(path);
    char *real_folder = os_path_real(folder);
    char *result =
        real_folder ? os_path_join(real_folder, os_path_base_name(path)) : rt_copy_text(path);
    free(real_folder);
    free(folder);
    return result;
}
