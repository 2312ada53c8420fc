// All that the recorder needs of an operating system. Paths are UTF-8.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// A second thread, with the lock and the signal that it shares with its creator.
typedef struct PlatformThread PlatformThread;

PlatformThread *rt_thread_create(void); // NULL when memory has run out
bool rt_thread_start(PlatformThread *worker, void (*run)(void *user), void *user);
void rt_thread_destroy(PlatformThread *worker); // waits for `run` to return. Accepts NULL
void rt_thread_lock(PlatformThread *worker);
void rt_thread_unlock(PlatformThread *worker);
// These two need the lock. Waiting gives it up until woken, or for a fraction of a second.
void rt_thread_wait(PlatformThread *worker);
void rt_thread_wake(PlatformThread *worker);

double rt_steady_seconds(void);

// Whether replacing `path` would take the open file's name from it.
bool rt_file_is_at_path(FILE *file, const char *path);
typedef enum {
    PATH_HOLDS_NO_DATA, // absent, empty, or no regular file
    PATH_IS_WRITABLE,
    PATH_IS_READ_ONLY
} PathState;

PathState rt_path_state(const char *path);
// These set errno on failure.
char *rt_file_resolve(const char *path); // where a link leads, or else a copy; for free()
bool rt_file_rename_to_new(const char *from, const char *to); // EEXIST if there is a `to`
FILE *rt_file_open(const char *path, bool for_writing);
bool rt_file_sync(FILE *file);
bool rt_file_replace(const char *from, const char *to);
void rt_file_remove(const char *path);
