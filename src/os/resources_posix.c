// Cores and memory on Linux, where a control group (cgroup) of version 1 or 2 may limit both.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _GNU_SOURCE // for sched_getaffinity
#include "os/posix.h"

#include <glib.h>
#include <math.h>
#include <sched.h>
#include <string.h>
#include <time.h>

#include "os/file.h"
#include "os/path.h"
#include "os/resources.h"

static const double BYTES_PER_KIB = 1024;

// Each is INFINITY until something limits it. fmin passes over NAN, which stands for a figure that
// a file does not give.
typedef struct {
    double cores, total_bytes, free_bytes;
} ResourceLimits;

// The number that follows `label` in a file. NAN if there is none, as for the limit "max".
static double read_number(const char *folder, const char *name, const char *label) {
    char *path = os_path_join(folder, name);
    char *text = os_file_read_text(path);
    const char *found = text ? strstr(text, label) : NULL;
    double number = NAN;
    if (found) {
        const char *start = found + strlen(label);
        char *end;
        const double parsed = g_ascii_strtod(start, &end);
        if (end != start && parsed >= 0)
            number = parsed;
    }
    free(text);
    free(path);
    return number;
}

// Cached files count as used, but the system drops the inactive ones when memory is needed.
static double free_bytes_of(double limit, double used, double inactive_files) {
    return limit - fmax(used - fmax(inactive_files, 0), 0);
}

// A folder has the files of only one version.
static void apply_group(ResourceLimits *limits, const char *folder) {
    const double cores_v2 =
        read_number(folder, "cpu.max", "") / read_number(folder, "cpu.max", " ");
    const double cores_v1 =
        read_number(folder, "cpu.cfs_quota_us", "") / read_number(folder, "cpu.cfs_period_us", "");
    const double total_v2 = read_number(folder, "memory.max", "");
    const double total_v1 = read_number(folder, "memory.limit_in_bytes", "");
    const double free_v2 = free_bytes_of(total_v2, read_number(folder, "memory.current", ""),
                                         read_number(folder, "memory.stat", "\ninactive_file "));
    const double free_v1 =
        free_bytes_of(total_v1, read_number(folder, "memory.usage_in_bytes", ""),
                      read_number(folder, "memory.stat", "\ntotal_inactive_file "));
    limits->cores = fmin(limits->cores, fmin(cores_v1, cores_v2));
    limits->total_bytes = fmin(limits->total_bytes, fmin(total_v1, total_v2));
    limits->free_bytes = fmin(limits->free_bytes, fmin(free_v1, free_v2));
}

// Every group above the process's own limits it too. In a container, only the topmost may exist.
static void apply_group_and_ancestors(ResourceLimits *limits, const char *root,
                                      const char *controllers, const char *group) {
    char *folder = rt_format("%s/sys/fs/cgroup/%s", root, controllers);
    apply_group(limits, folder);
    char **names = g_strsplit(group, "/", -1);
    for (char **name = names; *name; name++) {
        if (!**name)
            continue;
        char *inner_folder = os_path_join(folder, *name);
        free(folder);
        folder = inner_folder;
        apply_group(limits, folder);
    }
    g_strfreev(names);
    free(folder);
}

// Each line of the list is NUMBER:CONTROLLERS:GROUP, with no controllers for version 2.
static void apply_groups(ResourceLimits *limits, const char *root) {
    char *path = rt_format("%s/proc/self/cgroup", root);
    char *list = os_file_read_text(path);
    char **lines = g_strsplit(list ? list : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        char **fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) == 3)
            apply_group_and_ancestors(limits, root, fields[1], fields[2]);
        g_strfreev(fields);
    }
    g_strfreev(lines);
    free(list);
    free(path);
}

// GLib allows for the process's affinity only from version 2.80.
static int count_usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : (int)g_get_num_processors();
}

static uint64_t to_byte_count(double bytes) {
    return bytes < (double)INT64_MAX ? (uint64_t)fmax(bytes, 0) : UINT64_MAX;
}

OsResources os_resources_under(const char *root) {
    char *proc_folder = rt_format("%s/proc", root);
    const double total_kib = read_number(proc_folder, "meminfo", "MemTotal:");
    const double available_kib = read_number(proc_folder, "meminfo", "MemAvailable:");
    free(proc_folder);
    ResourceLimits limits = {.cores = count_usable_cores(),
                             .total_bytes = fmin(INFINITY, total_kib * BYTES_PER_KIB),
                             .free_bytes = fmin(INFINITY, available_kib * BYTES_PER_KIB)};
    apply_groups(&limits, root);
    return (OsResources){
        .core_count = (int)fmax(ceil(limits.cores), 1),
        .total_memory_bytes = to_byte_count(limits.total_bytes),
        .free_memory_bytes = to_byte_count(limits.free_bytes),
    };
}

OsResources os_resources(void) {
    return os_resources_under("");
}

double os_cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}
