// Keeps the lists of a pool's allocations, and evicts the least recently used pool's caches.
#include "camera/pool.h"

#include <string.h>

void *pool_adopt(Pool *pool, void *memory) {
    PUSH(pool->allocations, memory);
    return memory;
}

void pool_add_cache(Pool *pool, void *pointer_address, size_t size) {
    void *memory = rt_alloc(1, size);
    memcpy(pointer_address, &memory, sizeof memory);
    PUSH(pool->caches, (PoolCache){.memory = memory, .pointer_address = pointer_address});
}

// The newest cache is freed first, since the pointer to it may lie in an older one.
static void free_caches(Pool *pool) {
    const void *null_pointer = NULL;
    for (size_t i = pool->caches.count; i > 0; i--) {
        const PoolCache *cache = &pool->caches.items[i - 1];
        memcpy(cache->pointer_address, &null_pointer, sizeof null_pointer);
        free(cache->memory);
    }
    free(pool->caches.items);
    memset(&pool->caches, 0, sizeof pool->caches);
}

void pool_free(Pool *pool) {
    free_caches(pool);
    EACH (allocation, pool->allocations)
        free(*allocation);
    free(pool->allocations.items);
    *pool = (Pool){0};
}

void recent_pools_remove(RecentPools *recent, const Pool *pool) {
    size_t kept_count = 0;
    for (size_t i = 0; i < recent->count; i++) {
        if (recent->pools[i] != pool)
            recent->pools[kept_count++] = recent->pools[i];
    }
    recent->count = kept_count;
}

void recent_pools_use(RecentPools *recent, Pool *pool) {
    if (recent->count && recent->pools[0] == pool)
        return;
    recent_pools_remove(recent, pool);
    if (recent->count == MAX_RECENT_POOLS) {
        recent->count--;
        free_caches(recent->pools[recent->count]);
    }
    memmove(recent->pools + 1, recent->pools, recent->count * sizeof(Pool *));
    recent->pools[0] = pool;
    recent->count++;
}
