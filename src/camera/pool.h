// Memory that is all freed at once, with the camera that it belongs to.
//
// Most of a camera's memory is caches. Those are allocated on first use, and only the pools that
// were used most recently keep theirs, so a film's memory hardly grows with its count of clips.
#pragma once

#include "base/memory.h"

typedef struct {
    void *memory;
    void *pointer_address; // of the pointer to `memory`, which is cleared when the cache is freed
} PoolCache;

// All zeroes is an empty pool.
typedef struct {
    ARRAY(void *) allocations;
    ARRAY(PoolCache) caches;
} Pool;

// Takes ownership of memory from malloc, which may be NULL, and returns it.
void *pool_adopt(Pool *pool, void *memory);
// Allocates `count` zeroed items.
#define POOL_NEW(pool, count, type) ((type *)pool_adopt(pool, rt_alloc(count, sizeof(type))))
void pool_free(Pool *pool);

// If `pointer` is NULL, points it at `count` zeroed items. It is set back to NULL when the pool
// loses its caches, so `pointer` must itself lie in the pool's memory.
#define POOL_ENSURE_CACHE(pool, pointer, count)                                                    \
    ((pointer) ? (void)0 : pool_add_cache(pool, &(pointer), (count) * sizeof *(pointer)))
void pool_add_cache(Pool *pool, void *pointer_address, size_t size);

// This is far more than one frame uses: a blend of two split screens has ten cameras.
enum { MAX_RECENT_POOLS = 64 };

// The pools that may keep their caches, most recently used first. All zeroes is an empty list.
typedef struct {
    Pool *pools[MAX_RECENT_POOLS];
    size_t count;
} RecentPools;

// Moves a pool to the front. A pool that this pushes off the end loses its caches.
void recent_pools_use(RecentPools *recent, Pool *pool);
// A pool must be removed before it is freed.
void recent_pools_remove(RecentPools *recent, const Pool *pool);
