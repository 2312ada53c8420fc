// Shared memory on POSIX: a mapping of a shared file, whose path is the memory's name.
#include "os/posix.h"

#include <assert.h>
#include <errno.h>
#include <sys/mman.h>

#include "os/file.h"
#include "os/shared_file.h"
#include "os/shared_memory.h"

struct OsSharedMemory {
    OsSharedFile *file; // NULL in the process that opened the memory
    uint8_t *bytes;
    size_t size;
};

static OsSharedMemory *map_stream(FILE *stream, size_t size) {
    OsFileInfo info;
    if (!os_stream_info(stream, &info))
        return NULL;
    if (info.size < size) { // touching memory past the end of the file would crash
        errno = EINVAL;
        return NULL;
    }
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(stream), 0);
    if (bytes == MAP_FAILED)
        return NULL;
    OsSharedMemory *memory = rt_alloc(1, sizeof *memory);
    *memory = (OsSharedMemory){.bytes = bytes, .size = size};
    return memory;
}

OsSharedMemory *os_shared_memory_create(size_t size) {
    OsSharedFile *file = os_shared_file_create(size, OS_STORAGE_PREFER_MEMORY);
    OsSharedMemory *memory = file ? map_stream(os_shared_file_stream(file), size) : NULL;
    if (memory)
        memory->file = file;
    else
        os_shared_file_destroy(file);
    return memory;
}

OsSharedMemory *os_shared_memory_open(const char *name, size_t size) {
    FILE *stream = os_stream_open(name, OS_OPEN_UPDATE);
    if (!stream)
        return NULL;
    os_shared_file_acknowledge(name);
    OsSharedMemory *memory = map_stream(stream, size);
    const int map_error = errno;
    fclose(stream);
    errno = map_error;
    return memory;
}

void os_shared_memory_destroy(OsSharedMemory *memory) {
    if (!memory)
        return;
    munmap(memory->bytes, memory->size);
    os_shared_file_destroy(memory->file);
    free(memory);
}

const char *os_shared_memory_name(const OsSharedMemory *memory) {
    assert(memory->file);
    return os_shared_file_path(memory->file);
}

uint8_t *os_shared_memory_bytes(const OsSharedMemory *memory) {
    return memory->bytes;
}

size_t os_shared_memory_size(const OsSharedMemory *memory) {
    return memory->size;
}
