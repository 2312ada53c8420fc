// A call that runs on another thread while its caller goes on.
#pragma once

#include <pthread.h>
#include <stdbool.h>

#include "base/memory.h"

typedef struct {
    pthread_t thread;
    bool is_running;
} OsThread;

// It does nothing if none was started.
static inline void os_thread_join(OsThread *errand) {
    if (errand->is_running)
        pthread_join(errand->thread, NULL);
    errand->is_running = false;
}

static inline void os_thread_start(OsThread *errand, void *(*run)(void *), void *argument) {
    os_thread_join(errand);
    if (pthread_create(&errand->thread, NULL, run, argument) != 0)
        rt_out_of_memory();
    errand->is_running = true;
}
