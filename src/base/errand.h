// A call that runs on another thread while its caller goes on.
#pragma once

#include <pthread.h>
#include <stdbool.h>

#include "base/memory.h"

typedef struct {
    pthread_t thread;
    bool is_running;
} Errand;

// It does nothing if none was started.
static inline void errand_wait(Errand *errand) {
    if (errand->is_running)
        pthread_join(errand->thread, NULL);
    errand->is_running = false;
}

static inline void errand_start(Errand *errand, void *(*run)(void *), void *argument) {
    errand_wait(errand);
    if (pthread_create(&errand->thread, NULL, run, argument) != 0)
        rt_out_of_memory();
    errand->is_running = true;
}
