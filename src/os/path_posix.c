// The rules of paths that the allowed paths depend on, for POSIX systems: letter case counts, and
// a leading dot hides a name.
#include "os/posix.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "os/path.h"

char *os_path_real(const char *path) {
    return realpath(path, NULL);
}

const char *os_path_below(const char *folder, const char *path) {
    size_t length = strlen(folder);
    assert(length > 0);
    if (folder[length - 1] == '/')
        length--;
    if (strncmp(path, folder, length) != 0)
        return NULL;
    const char *rest = path + length;
    return *rest == '/' || *rest == '\0' ? rest : NULL;
}

bool os_path_has_hidden_part(const char *path) {
    return path[0] == '.' || strstr(path, "/.") != NULL;
}
