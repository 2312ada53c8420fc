// Cores and memory on Windows.
#include "os/common_windows.h"

#include "os/resources.h"

static int count_usable_cores(void) {
    DWORD_PTR process_mask = 0, system_mask = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &process_mask, &system_mask);
    // A mask describes only one group of at most 64 cores.
    if (process_mask == system_mask)
        return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return __builtin_popcountll(process_mask);
}

OsResources os_resources(void) {
    const int core_count = count_usable_cores();
    OsResources resources = {.core_count = core_count > 0 ? core_count : 1,
                             .total_memory_bytes = UINT64_MAX,
                             .free_memory_bytes = UINT64_MAX};
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    if (GlobalMemoryStatusEx(&memory)) {
        resources.total_memory_bytes = memory.ullTotalPhys;
        resources.free_memory_bytes = memory.ullAvailPhys;
    }
    return resources;
}

static double seconds_of(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 1e7;
}

double os_cpu_seconds(void) {
    FILETIME start, end, kernel = {0}, user = {0};
    GetProcessTimes(GetCurrentProcess(), &start, &end, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}
