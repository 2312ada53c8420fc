// All that the recorder needs of an operating system. Paths are UTF-8.
//
// libretake has this layer of its own, in place of src/os, so that games need not link GLib.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// A thread, with the lock and the condition variable that it shares with its creator.
typedef struct PlatformThread PlatformThread;

enum { THREAD_MAX_WAIT_MILLISECONDS = 50 };

PlatformThread *rt_thread_create(void); // NULL when memory runs out
bool rt_thread_start(PlatformThread *thread, void (*function)(void *user), void *user);
// Waits for the thread's function to return, if it was started. Accepts NULL.
void rt_thread_destroy(PlatformThread *thread);
void rt_thread_lock(PlatformThread *thread);
void rt_thread_unlock(PlatformThread *thread);
// These two need the lock. Waiting gives it up until the other side wakes it, or for at most
// THREAD_MAX_WAIT_MILLISECONDS.
void rt_thread_wait(PlatformThread *thread);
void rt_thread_wake(PlatformThread *thread);

// Seconds since an arbitrary start. The count never jumps or runs backwards.
double rt_steady_seconds(void);

typedef enum {
    PATH_HOLDS_NO_DATA, // it is absent, empty, or no regular file
    PATH_IS_WRITABLE,
    PATH_IS_READ_ONLY
} PathState;

PathState rt_path_state(const char *path);
// Whether `path` names the same file as the open `file`, so that replacing it would lose what is
// being written.
bool rt_file_is_at_path(FILE *file, const char *path);
void rt_file_remove(const char *path);

// The functions below set errno on failure.

// Returns where a link leads, or else a copy of the path, for free().
char *rt_file_resolve(const char *path);
FILE *rt_file_open_for_reading(const char *path);
FILE *rt_file_open_for_writing(const char *path); // creates the file, or empties it
// Waits until what has been flushed is on the disk.
bool rt_file_sync(FILE *file);
// Renames a file, and fails with EEXIST if something is at `to` already.
bool rt_file_rename_to_new(const char *from, const char *to);
// Renames a file, replacing any that is at `to`.
bool rt_file_replace(const char *from, const char *to);
