#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "record/platform.h"

struct PlatformThread {
    pthread_mutex_t lock;
    pthread_cond_t signal;
    pthread_t thread;
    void (*run)(void *user); // NULL unless it has started
    void *user;
};

PlatformThread *rt_thread_create(void) {
    PlatformThread *worker = malloc(sizeof *worker);
    if (worker)
        *worker = (PlatformThread){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return worker;
}

static void *enter(void *worker) {
    ((PlatformThread *)worker)->run(((PlatformThread *)worker)->user);
    return NULL;
}

bool rt_thread_start(PlatformThread *worker, void (*run)(void *user), void *user) {
    // With signals blocked, the game's own are not taken from it, and a broken pipe or a limit on
    // a file's size fails a write and does not kill the game.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    worker->run = run;
    worker->user = user;
    bool started = pthread_create(&worker->thread, NULL, enter, worker) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!started)
        worker->run = NULL;
    return started;
}

void rt_thread_destroy(PlatformThread *worker) {
    if (!worker)
        return;
    if (worker->run)
        pthread_join(worker->thread, NULL);
    pthread_cond_destroy(&worker->signal);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

void rt_thread_lock(PlatformThread *worker) {
    pthread_mutex_lock(&worker->lock);
}

void rt_thread_unlock(PlatformThread *worker) {
    pthread_mutex_unlock(&worker->lock);
}

void rt_thread_wait(PlatformThread *worker) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += 50000000;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&worker->signal, &worker->lock, &until);
}

void rt_thread_wake(PlatformThread *worker) {
    pthread_cond_broadcast(&worker->signal);
}

double rt_steady_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool rt_file_is_at_path(FILE *file, const char *path) {
    struct stat open, named;
    return fstat(fileno(file), &open) == 0 && stat(path, &named) == 0 &&
           open.st_dev == named.st_dev && open.st_ino == named.st_ino;
}

PathState rt_path_state(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return PATH_HOLDS_NO_DATA;
    return status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH) && access(path, W_OK) == 0
               ? PATH_IS_WRITABLE
               : PATH_IS_READ_ONLY;
}

char *rt_file_resolve(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : strdup(path);
}

// Creating the name first reserves it, on file systems with no hard links too.
bool rt_file_rename_to_new(const char *from, const char *to) {
    FILE *reserved = fopen(to, "wbxe");
    if (!reserved)
        return false;
    fclose(reserved);
    if (rename(from, to) == 0)
        return true;
    const int error = errno;
    remove(to);
    errno = error;
    return false;
}

FILE *rt_file_open(const char *path, bool for_writing) {
    return fopen(path, for_writing ? "wbe" : "rbe");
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
