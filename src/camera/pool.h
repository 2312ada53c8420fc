// Memory that is all freed at once, with the camera that it belongs to.
#pragma once

#include "base/memory.h"

typedef struct {
    void *thing;
    void (*release)(void *thing);
} Pooled;

typedef ARRAY(Pooled) Pool;

// Things are released in the reverse of this order.
static inline void pool_on_free(Pool *pool, void *thing, void (*release)(void *thing)) {
    PUSH(*pool, (Pooled){thing, release});
}

// Takes over memory from malloc. NULL is fine.
static inline void *pool_adopt(Pool *pool, void *memory) {
    pool_on_free(pool, memory, free);
    return memory;
}

// Zeroed.
#define POOL_NEW(pool, count, type) ((type *)pool_adopt(pool, rt_alloc(count, sizeof(type))))

static inline void pool_free(Pool *pool) {
    for (size_t i = pool->count; i-- > 0;)
        pool->items[i].release(pool->items[i].thing);
    free(pool->items);
}
