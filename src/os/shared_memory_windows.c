// Shared memory on Windows: a named mapping of the paging file.
#include "os/common_windows.h"

#include <assert.h>
#include <errno.h>

#include "base/memory.h"
#include "os/shared_memory.h"

struct OsSharedMemory {
    char *name; // NULL in the process that opened the memory
    HANDLE mapping;
    uint8_t *bytes;
    size_t size;
};

// Takes over the mapping, which is NULL if the latest call to the system failed to give one.
static OsSharedMemory *map_view(HANDLE mapping, size_t size) {
    void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size) : NULL;
    if (!bytes) {
        windows_fail_with_errno();
        if (mapping)
            CloseHandle(mapping);
        return NULL;
    }
    OsSharedMemory *memory = rt_alloc(1, sizeof *memory);
    *memory = (OsSharedMemory){.mapping = mapping, .bytes = bytes, .size = size};
    return memory;
}

OsSharedMemory *os_shared_memory_create(size_t size) {
    assert(size > 0);
    char *name = windows_unique_name();
    OsSharedMemory *memory =
        map_view(CreateFileMappingA(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE,
                                    (DWORD)((uint64_t)size >> 32), (DWORD)size, name),
                 size);
    if (memory)
        memory->name = name;
    else
        free(name);
    return memory;
}

OsSharedMemory *os_shared_memory_open(const char *name, size_t size) {
    return map_view(OpenFileMappingA(FILE_MAP_WRITE, FALSE, name), size);
}

void os_shared_memory_destroy(OsSharedMemory *memory) {
    if (!memory)
        return;
    UnmapViewOfFile(memory->bytes);
    CloseHandle(memory->mapping);
    free(memory->name);
    free(memory);
}

const char *os_shared_memory_name(const OsSharedMemory *memory) {
    assert(memory->name);
    return memory->name;
}

uint8_t *os_shared_memory_bytes(const OsSharedMemory *memory) {
    return memory->bytes;
}

size_t os_shared_memory_size(const OsSharedMemory *memory) {
    return memory->size;
}
