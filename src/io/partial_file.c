#include "io/partial_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/read.h"

// The name is .retake-HOST-RANDOM-OUTPUT.part.
#define PREFIX ".retake-"
#define SUFFIX ".part"

enum { STALE_SECONDS = 24 * 3600 };

typedef struct {
    char *host_prefix, *output_suffix;
} Affixes;

// A network file system may hide one machine's locks from another, so another machine's file also
// has to be for this very output, or stale.
static void remove_if_abandoned(const char *path, const Affixes *own) {
    int file = open(path, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
        (g_str_has_prefix(os_path_base_name(path), own->host_prefix) ||
         g_str_has_suffix(path, own->output_suffix) ||
         time(NULL) - status.st_mtime > STALE_SECONDS) &&
        flock(file, LOCK_EX | LOCK_NB) == 0)
        remove(path);
    close(file);
}

static void remove_abandoned(const char *folder, const Affixes *own) {
    GDir *listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, PREFIX) || !g_str_has_suffix(name, SUFFIX))
            continue;
        char *path = rt_format("%s/%s", folder, name);
        remove_if_abandoned(path, own);
        free(path);
    }
    g_clear_pointer(&listing, g_dir_close);
}

// Also notes that it now is. Listing the folder for each picture of a sequence would take quadratic
// time.
static bool was_just_swept(const char *folder) {
    static _Thread_local unsigned last_hash;
    const unsigned hash = g_str_hash(folder);
    const bool is_same = hash == last_hash;
    last_hash = hash;
    return is_same;
}

// Fails if another run took the new file for an abandoned one before it was locked. On a file
// system with no locks, no run removes any.
static bool lock(FILE *stream) {
    struct stat status;
    if (flock(fileno(stream), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return false;
    return fstat(fileno(stream), &status) != 0 || status.st_nlink > 0;
}

FILE *partial_file_create(const char *path, char **temporary_path) {
    const Affixes own = {.host_prefix = rt_format(PREFIX "%08x-", g_str_hash(g_get_host_name())),
                         .output_suffix = rt_format("-%.100s" SUFFIX, os_path_base_name(path))};
    char *folder = os_path_folder(path);
    if (!was_just_swept(folder))
        remove_abandoned(folder, &own);
    FILE *stream = NULL;
    *temporary_path = NULL;
    do {
        g_clear_pointer(&stream, fclose);
        free(*temporary_path);
        *temporary_path =
            rt_format("%s/%s%08x%s", folder, own.host_prefix, g_random_int(), own.output_suffix);
        stream = fopen(*temporary_path, "wbxe");
    } while (stream ? !lock(stream) : errno == EEXIST);
    free(folder);
    free(own.host_prefix);
    free(own.output_suffix);
    return stream;
}
