// Copying into a shared file.
#include "os/shared_file.h"

#include <glib.h>

#include "os/file.h"

enum { COPY_BUFFER_SIZE = 1 << 20 };

static bool copy_bytes(FILE *source, FILE *destination, uint64_t size) {
    void *buffer = rt_alloc(COPY_BUFFER_SIZE, 1);
    bool is_copied = true;
    for (uint64_t offset = 0; is_copied && offset < size; offset += COPY_BUFFER_SIZE) {
        const size_t count = (size_t)MIN(size - offset, COPY_BUFFER_SIZE);
        is_copied = os_stream_read_at(source, offset, buffer, count) &&
                    os_stream_write_at(destination, offset, buffer, count);
    }
    free(buffer);
    return is_copied;
}

OsSharedFile *os_shared_file_create_copy(FILE *source) {
    OsFileInfo info;
    if (!os_stream_info(source, &info))
        return NULL;
    OsSharedFile *file = os_shared_file_create(MAX(info.size, 1), OS_STORAGE_DISK);
    if (file && !copy_bytes(source, os_shared_file_stream(file), info.size)) {
        os_shared_file_destroy(file);
        return NULL;
    }
    return file;
}
