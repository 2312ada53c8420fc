// The rules of paths that the allowed paths depend on, for POSIX systems: letter case counts, and
// a leading dot hides a name.
#include "os/posix.h"

#include <assert.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "os/path.h"

char *os_path_real(const char *path) {
    return realpath(path, NULL);
}

char *os_path_for_other_process(const char *path) {
    const bool may_be_private = g_str_has_prefix(path, "/dev/") || g_str_has_prefix(path, "/proc/");
    char *real_path = may_be_private ? os_path_real(path) : NULL;
    return real_path ? real_path : rt_copy_text(path);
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
