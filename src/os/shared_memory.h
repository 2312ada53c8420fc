// Memory that two processes share by name. Only this user can open it, and a name may be opened
// once. The memory lasts until both sides have destroyed it or ended. If both are killed before it
// is opened, os_shared_files_remove_abandoned clears it.
//
// A function that fails returns NULL and sets errno.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct OsSharedMemory OsSharedMemory;

// Creates `size` zero bytes under a new name. `size` must not be 0.
OsSharedMemory *os_shared_memory_create(size_t size);
// Opens what another process has created. `size` is at most the size that it was created with.
OsSharedMemory *os_shared_memory_open(const char *name, size_t size);
// Accepts NULL.
void os_shared_memory_destroy(OsSharedMemory *memory);

// UTF-8 text for os_shared_memory_open. Only the creator may ask for it.
const char *os_shared_memory_name(const OsSharedMemory *memory);
uint8_t *os_shared_memory_bytes(const OsSharedMemory *memory);
size_t os_shared_memory_size(const OsSharedMemory *memory);
