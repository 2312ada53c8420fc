// Renaming an earlier take to a numbered name.
#include "record/backup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "record/platform.h"

// A dot in a folder's name, or at the start of the file's, begins no extension.
static size_t length_without_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    const bool has_extension = dot && dot > path && !strpbrk(dot - 1, "/\\");
    return has_extension ? (size_t)(dot - path) : strlen(path);
}

static bool rename_to_first_free_number(const char *path, char *new_path, size_t new_path_size) {
    const size_t stem_length = length_without_extension(path);
    for (unsigned number = 1;; number++) {
        snprintf(new_path, new_path_size, "%.*s.%u%s", (int)stem_length, path, number,
                 path + stem_length);
        if (rt_file_rename_to_new(path, new_path))
            return true;
        if (errno != EEXIST)
            return false;
    }
}

bool rt_back_up_take(const char *path) {
    const PathState state = rt_path_state(path);
    if (state == PATH_HOLDS_NO_DATA)
        return true;
    if (state == PATH_IS_READ_ONLY) {
        errno = EACCES;
        return false;
    }
    const size_t new_path_size = strlen(path) + sizeof ".4294967295";
    char *new_path = malloc(new_path_size);
    if (!new_path)
        return false;
    const bool is_renamed = rename_to_first_free_number(path, new_path, new_path_size);
    const int saved_errno = errno;
    free(new_path);
    errno = saved_errno;
    return is_renamed;
}
