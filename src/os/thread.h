// Threads, mutexes and condition variables.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The result is ignored.
typedef void *OsThreadFunction(void *argument);

// All zeroes is an idle thread, which can be started any number of times.
typedef struct {
    GThread *handle;
} OsThread;

// Runs `function` on `thread`, once its previous function has returned. Returns false, and sets
// errno, if the system has no thread to spare.
bool os_thread_try_start(OsThread *thread, OsThreadFunction *function, void *argument);
// Like os_thread_try_start, but a failure ends the process, as running out of memory does.
void os_thread_start(OsThread *thread, OsThreadFunction *function, void *argument);
// Waits for the function to return. Does nothing if the thread is idle.
void os_thread_join(OsThread *thread);
// Lets the function run on with nobody waiting for it, and makes `thread` idle.
void os_thread_detach(OsThread *thread);

// A mutex that is not recursive. One with static storage needs neither init nor free.
typedef struct {
    GMutex handle;
} OsMutex;

void os_mutex_init(OsMutex *mutex);
void os_mutex_free(OsMutex *mutex);
void os_mutex_lock(OsMutex *mutex);
void os_mutex_unlock(OsMutex *mutex);

typedef struct {
    GCond handle;
} OsCondition;

void os_condition_init(OsCondition *condition);
void os_condition_free(OsCondition *condition);
// Unlocks `mutex` while it waits. It may return early, so test the awaited state in a loop.
void os_condition_wait(OsCondition *condition, OsMutex *mutex);
void os_condition_broadcast(OsCondition *condition);
