// Locks on files, which show that a running program is using them. The system releases a lock when
// its holder ends, however that happens. A lock excludes other holders in the same process too.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct OsLock OsLock;

// Locks the file at `path`, creating it for this user alone if need be. Never waits. Returns NULL
// if the file is locked already, or cannot be locked.
OsLock *os_lock_create(const char *path);
// Releases the lock, and leaves the file. Accepts NULL.
void os_lock_destroy(OsLock *lock);

// Locks a file that the caller has just created, until `stream` is closed. Returns false if
// os_remove_if_unlocked, in another program, reached the file first. On a file system with no
// locks this succeeds, and that function removes nothing.
bool os_lock_new_file(FILE *stream);
// Removes a regular file unless it is locked. Follows no link.
void os_remove_if_unlocked(const char *path);
