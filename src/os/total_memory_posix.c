// Asks the system for the size of its memory.
#include "os/posix.h"

#include <glib.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/file.h"
#include "os/total_memory.h"

// The limit in a file of a Linux control group. There is none if it is absent, or holds "max".
static uint64_t read_limit_bytes(const char *path) {
    char *text = os_file_read_text(path);
    const uint64_t limit = text ? g_ascii_strtoull(text, NULL, 10) : 0;
    free(text);
    return limit ? limit : UINT64_MAX;
}

uint64_t os_total_memory_bytes(void) {
    const uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t version_2_limit = read_limit_bytes("/sys/fs/cgroup/memory.max");
    const uint64_t version_1_limit =
        read_limit_bytes("/sys/fs/cgroup/memory/memory.limit_in_bytes");
    return MIN(physical, MIN(version_2_limit, version_1_limit));
}
