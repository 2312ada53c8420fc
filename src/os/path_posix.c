// Real paths on POSIX systems.
#include "os/posix.h"

#include <glib.h>
#include <stdlib.h>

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

char *os_path_normalize(const char *path) {
    char *canonical = g_canonicalize_filename(path, NULL);
    char *copy = rt_copy_text(canonical);
    g_free(canonical);
    return copy;
}

// A network file system is mounted by its owner, and no path can make the system contact a server.
char *os_path_network_share(const char *path) {
    (void)path;
    return NULL;
}
