#include "record/backup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "record/platform.h"

enum { NUMBER_ROOM = 16 };

static size_t length_without_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && dot > path && !strpbrk(dot - 1, "/\\") ? (size_t)(dot - path) : strlen(path);
}

bool rt_back_up_take(const char *path) {
    const PathState state = rt_path_state(path);
    if (state == PATH_HOLDS_NO_DATA)
        return true;
    if (state == PATH_IS_READ_ONLY) {
        errno = EACCES;
        return false;
    }
    const size_t stem = length_without_extension(path), size = strlen(path) + NUMBER_ROOM;
    char *name = malloc(size);
    bool is_kept = false;
    for (unsigned number = 1; name && !is_kept && (number == 1 || errno == EEXIST); number++) {
        snprintf(name, size, "%.*s.%u%s", (int)stem, path, number, path + stem);
        is_kept = rt_file_rename_to_new(path, name);
    }
    const int error = errno;
    free(name);
    errno = error;
    return is_kept;
}
