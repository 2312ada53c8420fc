// Sets of files and folders.
#include "io/path_set.h"

#include <string.h>

#include "os/path.h"

void path_set_add(PathSet *set, const char *path) {
    char *real_path = os_path_real(path);
    if (real_path)
        PUSH(*set, real_path);
}

void path_set_add_folder_of(PathSet *set, const char *file) {
    char *folder = os_path_folder(file);
    path_set_add(set, folder);
    free(folder);
}

void path_set_add_lines(PathSet *set, const char *text) {
    while (text && *text) {
        const size_t length = strcspn(text, "\r\n");
        if (os_path_is_absolute(text))
            PUSH(*set, rt_format("%.*s", (int)length, text));
        text += length;
        if (*text)
            text++;
    }
}

void path_set_free(PathSet *set) {
    string_list_free(set);
}

bool path_set_contains(const PathSet *set, const char *real_path) {
    if (!set)
        return false;
    EACH (member, *set) {
        const char *rest = os_path_below(*member, real_path);
        // Hidden names are where keys and passwords are kept.
        if (rest && !os_path_has_hidden_part(real_path, rest))
            return true;
    }
    return false;
}
