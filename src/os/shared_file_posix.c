// Shared files on POSIX. An open file survives the removal of its name, so the receiver removes the
// name. Until then the creator's lock shows that the file is not an abandoned one.
#include "os/posix.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

#include "os/file.h"
#include "os/lock.h"
#include "os/path.h"
#include "os/shared_file.h"

#define NAME_PREFIX ".retake-shared-"

// The folders that are tried in turn. The first is absent on some systems, and small on others.
typedef enum {
    FOLDER_MEMORY,
    FOLDER_USER_TEMPORARY,
    FOLDER_SYSTEM_TEMPORARY,
    FOLDER_COUNT
} SharedFolder;

struct OsSharedFile {
    char *path;
    FILE *stream; // holds the lock
};

static const char *folder_path(SharedFolder folder) {
    const char *const paths[FOLDER_COUNT] = {[FOLDER_MEMORY] = "/dev/shm",
                                             [FOLDER_USER_TEMPORARY] = g_get_tmp_dir(),
                                             [FOLDER_SYSTEM_TEMPORARY] = "/tmp"};
    return paths[folder];
}

static OsSharedFile *create_empty_file(const char *folder) {
    char *path = os_path_join(folder, NAME_PREFIX "XXXXXX");
    const int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        free(path);
        return NULL;
    }
    OsSharedFile *file = rt_alloc(1, sizeof *file);
    *file = (OsSharedFile){.path = path, .stream = fdopen(descriptor, "r+b")};
    if (!file->stream)
        rt_out_of_memory();
    return file;
}

static OsSharedFile *create_locked_file(const char *folder) {
    OsSharedFile *file = create_empty_file(folder);
    // Another program may take a new file for an abandoned one before it is locked.
    while (file && !os_lock_new_file(file->stream)) {
        os_shared_file_destroy(file);
        file = create_empty_file(folder);
    }
    return file;
}

OsSharedFile *os_shared_file_create(uint64_t size, OsStorage storage) {
    assert(size > 0);
    SharedFolder folder = storage == OS_STORAGE_DISK ? FOLDER_USER_TEMPORARY : FOLDER_MEMORY;
    for (; folder < FOLDER_COUNT; folder++) {
        if (!g_utf8_validate(folder_path(folder), -1, NULL))
            continue;
        OsSharedFile *file = create_locked_file(folder_path(folder));
        if (file && os_stream_reserve(file->stream, size) && os_stream_truncate(file->stream, size))
            return file;
        os_shared_file_destroy(file);
    }
    return NULL;
}

void os_shared_file_destroy(OsSharedFile *file) {
    if (!file)
        return;
    const int earlier_error = errno;
    // The receiver may have removed the name, and another file may have taken it since.
    if (os_stream_is_at_path(file->stream, file->path))
        os_remove(file->path);
    fclose(file->stream);
    free(file->path);
    free(file);
    errno = earlier_error;
}

const char *os_shared_file_path(const OsSharedFile *file) {
    return file->path;
}

FILE *os_shared_file_stream(const OsSharedFile *file) {
    return file->stream;
}

static bool is_shared_file_name(const char *name) {
    return g_str_has_prefix(name, NAME_PREFIX) && strlen(name) == strlen(NAME_PREFIX "XXXXXX");
}

void os_shared_file_acknowledge(const char *path) {
    if (is_shared_file_name(os_path_base_name(path)))
        os_remove(path);
}

void os_shared_files_remove_abandoned(void) {
    for (SharedFolder folder = 0; folder < FOLDER_COUNT; folder++) {
        StringList names = os_folder_list(folder_path(folder));
        EACH (name, names) {
            if (!is_shared_file_name(*name))
                continue;
            char *path = os_path_join(folder_path(folder), *name);
            os_remove_if_unlocked(path);
            free(path);
        }
        string_list_free(&names);
    }
}
