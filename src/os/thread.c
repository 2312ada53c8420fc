// Threads, through GLib.
#include "os/thread.h"

#include <errno.h>

#include "base/memory.h"

bool os_thread_try_start(OsThread *thread, OsThreadFunction *function, void *argument) {
    os_thread_join(thread);
    thread->handle = g_thread_try_new(NULL, function, argument, NULL);
    if (!thread->handle)
        errno = EAGAIN; // the only failure that GLib returns
    return thread->handle != NULL;
}

void os_thread_start(OsThread *thread, OsThreadFunction *function, void *argument) {
    if (!os_thread_try_start(thread, function, argument))
        rt_out_of_memory();
}

void os_thread_join(OsThread *thread) {
    if (thread->handle)
        g_thread_join(thread->handle);
    thread->handle = NULL;
}

void os_thread_detach(OsThread *thread) {
    if (thread->handle)
        g_thread_unref(thread->handle);
    thread->handle = NULL;
}

void os_mutex_init(OsMutex *mutex) {
    g_mutex_init(&mutex->handle);
}

void os_mutex_free(OsMutex *mutex) {
    g_mutex_clear(&mutex->handle);
}

void os_mutex_lock(OsMutex *mutex) {
    g_mutex_lock(&mutex->handle);
}

void os_mutex_unlock(OsMutex *mutex) {
    g_mutex_unlock(&mutex->handle);
}

void os_condition_init(OsCondition *condition) {
    g_cond_init(&condition->handle);
}

void os_condition_free(OsCondition *condition) {
    g_cond_clear(&condition->handle);
}

void os_condition_wait(OsCondition *condition, OsMutex *mutex) {
    g_cond_wait(&condition->handle, &mutex->handle);
}

void os_condition_broadcast(OsCondition *condition) {
    g_cond_broadcast(&condition->handle);
}
