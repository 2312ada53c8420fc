// record/platform.h for POSIX systems.
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "record/platform.h"

enum { NANOSECONDS_PER_MILLISECOND = 1000000, NANOSECONDS_PER_SECOND = 1000000000 };

struct PlatformThread {
    pthread_mutex_t lock;
    pthread_cond_t condition;
    pthread_t handle;
    void (*function)(void *user); // NULL unless it has started
    void *user;
};

PlatformThread *rt_thread_create(void) {
    PlatformThread *thread = malloc(sizeof *thread);
    if (thread)
        *thread = (PlatformThread){.lock = PTHREAD_MUTEX_INITIALIZER,
                                   .condition = PTHREAD_COND_INITIALIZER};
    return thread;
}

static void *run_function(void *argument) {
    const PlatformThread *thread = argument;
    thread->function(thread->user);
    return NULL;
}

bool rt_thread_start(PlatformThread *thread, void (*function)(void *user), void *user) {
    // The new thread inherits a mask that blocks every signal. So it takes none of the game's, and
    // a broken pipe or a limit on a file's size only fails a write, and does not kill the game.
    sigset_t all_signals, previous_mask;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &previous_mask);
    thread->function = function;
    thread->user = user;
    bool is_started = pthread_create(&thread->handle, NULL, run_function, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &previous_mask, NULL);
    if (!is_started)
        thread->function = NULL;
    return is_started;
}

void rt_thread_destroy(PlatformThread *thread) {
    if (!thread)
        return;
    if (thread->function)
        pthread_join(thread->handle, NULL);
    pthread_cond_destroy(&thread->condition);
    pthread_mutex_destroy(&thread->lock);
    free(thread);
}

void rt_thread_lock(PlatformThread *thread) {
    pthread_mutex_lock(&thread->lock);
}

void rt_thread_unlock(PlatformThread *thread) {
    pthread_mutex_unlock(&thread->lock);
}

void rt_thread_wait(PlatformThread *thread) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += (long)THREAD_MAX_WAIT_MILLISECONDS * NANOSECONDS_PER_MILLISECOND;
    deadline.tv_sec += deadline.tv_nsec / NANOSECONDS_PER_SECOND;
    deadline.tv_nsec %= NANOSECONDS_PER_SECOND;
    pthread_cond_timedwait(&thread->condition, &thread->lock, &deadline);
}

void rt_thread_wake(PlatformThread *thread) {
    pthread_cond_broadcast(&thread->condition);
}

double rt_steady_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool rt_file_is_at_path(FILE *file, const char *path) {
    struct stat file_status, path_status;
    return fstat(fileno(file), &file_status) == 0 && stat(path, &path_status) == 0 &&
           file_status.st_dev == path_status.st_dev && file_status.st_ino == path_status.st_ino;
}

PathState rt_path_state(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return PATH_HOLDS_NO_DATA;
    // The mode counts even for root, whom the system would let write.
    const bool has_writable_mode = status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH);
    return has_writable_mode && access(path, W_OK) == 0 ? PATH_IS_WRITABLE : PATH_IS_READ_ONLY;
}

char *rt_file_resolve(const char *path) {
    char *real_path = realpath(path, NULL);
    return real_path ? real_path : strdup(path);
}

// rename() would replace a file at `to`, so an exclusive create reserves that name first. Unlike
// link(), this works on file systems that have no hard links.
bool rt_file_rename_to_new(const char *from, const char *to) {
    FILE *placeholder = fopen(to, "wbxe");
    if (!placeholder)
        return false;
    fclose(placeholder);
    if (rename(from, to) == 0)
        return true;
    const int saved_errno = errno;
    remove(to);
    errno = saved_errno;
    return false;
}

// The mode "e" is close-on-exec, so programs that the game starts do not inherit the file.
FILE *rt_file_open_for_reading(const char *path) {
    return fopen(path, "rbe");
}

FILE *rt_file_open_for_writing(const char *path) {
    return fopen(path, "wbe");
}

bool rt_file_sync(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool rt_file_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void rt_file_remove(const char *path) {
    remove(path);
}
