// Temporary files that one process hands to another by path. Only this user can open them.
//
// The receiver opens the path and then calls os_shared_file_acknowledge. From then on the file
// lasts until both sides have closed it, and leaves nothing behind even if both are killed. A file
// whose two sides were killed before that is cleared by os_shared_files_remove_abandoned.
//
// A function that fails sets errno.
#pragma once

#include <stdint.h>
#include <stdio.h>

typedef struct OsSharedFile OsSharedFile;

typedef enum { OS_STORAGE_DISK, OS_STORAGE_PREFER_MEMORY } OsStorage;

// Creates a file of `size` zero bytes, with room reserved for all of them. `size` must not be 0.
OsSharedFile *os_shared_file_create(uint64_t size, OsStorage storage);
// Creates a copy, on disk, of the whole of an open file. The position of `source` does not change.
OsSharedFile *os_shared_file_create_copy(FILE *source);
// A receiver that has opened the file can go on using it. Accepts NULL.
void os_shared_file_destroy(OsSharedFile *file);

// The path is UTF-8. Both results are borrowed from the file.
const char *os_shared_file_path(const OsSharedFile *file);
FILE *os_shared_file_stream(const OsSharedFile *file);

// For the receiver, once it has opened the file. The path must not be opened again afterwards.
void os_shared_file_acknowledge(const char *path);
// Removes the shared files of programs that are no longer running.
void os_shared_files_remove_abandoned(void);
