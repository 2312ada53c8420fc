// Creating partial files, and removing abandoned ones.
//
// A partial file is named .retake-HOST-RANDOM-OUTPUT.part, where HOST is a hash of the machine's
// name and OUTPUT is the name of the file that it will become.
#include "io/partial_file.h"

#include <errno.h>
#include <glib.h>

#include "base/encoding.h"
#include "os/clock.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/lock.h"
#include "os/path.h"

#define PARTIAL_PREFIX ".retake-"
#define PARTIAL_SUFFIX ".part"

enum { STALE_SECONDS = 24 * 3600, MAX_OUTPUT_NAME_SIZE = 100 };

// The parts of a partial file's name before and after its random number.
typedef struct {
    char *host_prefix;
    char *output_suffix;
} PartialFileName;

// A network file system may hide one machine's locks from another. So the lack of a lock proves
// little for another machine's file, unless that is for this very output, or is stale.
static bool may_be_abandoned(const char *path, const PartialFileName *new_name) {
    if (g_str_has_prefix(os_path_base_name(path), new_name->host_prefix) ||
        g_str_has_suffix(path, new_name->output_suffix))
        return true;
    OsFileInfo info;
    return os_file_info(path, &info) &&
           os_calendar_seconds() - info.modified_seconds > STALE_SECONDS;
}

static void remove_abandoned_files(const char *folder, const PartialFileName *new_name) {
    StringList names = os_folder_list(folder);
    EACH (name, names) {
        if (!g_str_has_prefix(*name, PARTIAL_PREFIX) || !g_str_has_suffix(*name, PARTIAL_SUFFIX))
            continue;
        char *path = os_path_join(folder, *name);
        if (may_be_abandoned(path, new_name))
            os_remove_if_unlocked(path);
        free(path);
    }
    string_list_free(&names);
}

// Skips the folder that this thread cleaned last. Listing it again for each picture of a sequence
// would take quadratic time.
static void clean_folder_once(const char *folder, const PartialFileName *new_name) {
    static _Thread_local unsigned last_folder_hash;
    const unsigned folder_hash = g_str_hash(folder);
    if (folder_hash != last_folder_hash)
        remove_abandoned_files(folder, new_name);
    last_folder_hash = folder_hash;
}

static char *random_path(const char *folder, const PartialFileName *name) {
    char *file_name = rt_format("%s%08x%s", name->host_prefix, g_random_int(), name->output_suffix);
    char *path = os_path_join(folder, file_name);
    free(file_name);
    return path;
}

// Tries another name if one is taken, or if another run takes the new file for an abandoned one
// before it is locked.
static FILE *create_locked_file(const char *folder, const PartialFileName *name,
                                char **partial_path) {
    for (;;) {
        char *path = random_path(folder, name);
        FILE *stream = os_stream_open(path, OS_OPEN_CREATE_NEW);
        if (stream && os_lock_new_file(stream)) {
            *partial_path = path;
            return stream;
        }
        free(path);
        if (stream)
            fclose(stream);
        else if (errno != EEXIST)
            return NULL;
    }
}

FILE *partial_file_create(const char *output_path, char **partial_path) {
    const char *output_name = os_path_base_name(output_path);
    const PartialFileName name = {
        .host_prefix = rt_format(PARTIAL_PREFIX "%08x-", g_str_hash(os_host_name())),
        .output_suffix =
            rt_format("-%.*s" PARTIAL_SUFFIX, utf8_prefix_length(output_name, MAX_OUTPUT_NAME_SIZE),
                      output_name),
    };
    char *folder = os_path_folder(output_path);
    clean_folder_once(folder, &name);
    *partial_path = NULL;
    FILE *stream = create_locked_file(folder, &name, partial_path);
    free(folder);
    free(name.host_prefix);
    free(name.output_suffix);
    return stream;
}
