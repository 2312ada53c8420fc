// How much of the machine this process may use, and how much it has used.
#pragma once

#include <stdint.h>

typedef struct {
    int core_count; // at least 1
    // Each is UINT64_MAX if it is unknown.
    uint64_t total_memory_bytes;
    uint64_t free_memory_bytes; // that can be taken without swapping
} OsResources;

// Allows for the cores that the process is bound to, and for the limits of its container.
OsResources os_resources(void);
// The same, with the system's own files looked for under the folder `root`. It is for tests, and
// only Linux has it.
OsResources os_resources_under(const char *root);
// The time that all of this process's threads have spent running.
double os_cpu_seconds(void);
