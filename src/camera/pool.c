#include "camera/pool.h"

#include <string.h>

void pool_on_free(Pool *pool, void *thing, void (*release)(void *thing)) {
    PUSH(pool->things, (PoolEntry){.thing = thing, .release = release});
}

void *pool_adopt(Pool *pool, void *memory) {
    pool_on_free(pool, memory, free);
    return memory;
}

void pool_add_cache(Pool *pool, void *owner, size_t size) {
    void *memory = rt_alloc(1, size);
    memcpy(owner, &memory, sizeof memory);
    PUSH(pool->caches, (PoolCache){.memory = memory, .owner = owner});
}

// The latest goes first, since its owner may lie in an earlier one.
static void drop_caches(Pool *pool) {
    const void *none = NULL;
    while (pool->caches.count) {
        const PoolCache *cache = &pool->caches.items[--pool->caches.count];
        memcpy(cache->owner, &none, sizeof none);
        free(cache->memory);
    }
    free(pool->caches.items);
    memset(&pool->caches, 0, sizeof pool->caches);
}

void pool_free(Pool *pool) {
    drop_caches(pool);
    for (size_t i = pool->things.count; i-- > 0;)
        pool->things.items[i].release(pool->things.items[i].thing);
    free(pool->things.items);
}

void recent_pools_remove(RecentPools *recent, const Pool *pool) {
    size_t kept = 0;
    for (size_t i = 0; i < recent->count; i++) {
        if (recent->pools[i] != pool)
            recent->pools[kept++] = recent->pools[i];
    }
    recent->count = kept;
}

void recent_pools_use(RecentPools *recent, Pool *pool) {
    if (recent->count && recent->pools[0] == pool)
        return;
    recent_pools_remove(recent, pool);
    if (recent->count == MAX_RECENT_POOLS)
        drop_caches(recent->pools[--recent->count]);
    memmove(recent->pools + 1, recent->pools, recent->count++ * sizeof(Pool *));
    recent->pools[0] = pool;
}
