// Shared files on Windows, which itself removes each when its last handle is closed.
#include "os/common_windows.h"

#include <assert.h>
#include <errno.h>

#include "os/file.h"
#include "os/shared_file.h"

struct OsSharedFile {
    char *path;
    FILE *stream;
};

OsSharedFile *os_shared_file_create(uint64_t size, OsStorage storage) {
    assert(size > 0);
    (void)storage; // Windows keeps a temporary file in memory while there is room
    OsSharedFile *file = rt_alloc(1, sizeof *file);
    file->stream = windows_create_temporary_file(&file->path);
    if (file->stream && os_stream_truncate(file->stream, size))
        return file;
    os_shared_file_destroy(file);
    return NULL;
}

void os_shared_file_destroy(OsSharedFile *file) {
    if (!file)
        return;
    const int earlier_error = errno;
    if (file->stream)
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

void os_shared_file_acknowledge(const char *path) {
    (void)path;
}

void os_shared_files_remove_abandoned(void) {
}
