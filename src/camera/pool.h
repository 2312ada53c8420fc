// Memory that is all freed at once, with the camera that it belongs to.
//
// Most of a camera's memory is caches. Those are allocated on first use, and only the pools that
// were used most recently keep theirs, so a film's memory hardly grows with its clips.
#pragma once

#include "base/memory.h"

typedef struct {
    void *thing;
    void (*release)(void *thing);
} PoolEntry;

typedef struct {
    void *memory;
    void *owner; // the address of the pointer to it
} PoolCache;

// All zeroes is empty.
typedef struct {
    ARRAY(PoolEntry) things;
    ARRAY(PoolCache) caches;
} Pool;

// Things are released in the reverse of this order.
void pool_on_free(Pool *pool, void *thing, void (*release)(void *thing));
// Takes over memory from malloc. NULL is fine.
void *pool_adopt(Pool *pool, void *memory);
// Zeroed.
#define POOL_NEW(pool, count, type) ((type *)pool_adopt(pool, rt_alloc(count, sizeof(type))))
void pool_free(Pool *pool);

// Points `pointer` at `count` zeroed items, unless it has them already. It is set back to NULL when
// the pool loses its caches, so it must itself lie in the pool's memory.
#define POOL_CACHE(pool, pointer, count)                                                           \
    ((pointer) ? (void)0 : pool_add_cache(pool, &(pointer), (count) * sizeof *(pointer)))
void pool_add_cache(Pool *pool, void *owner, size_t size);

// Far more than one frame uses: a blend of two split screens has ten cameras.
enum { MAX_RECENT_POOLS = 64 };

// The pools that may keep their caches, most recently used first. All zeroes is empty.
typedef struct {
    Pool *pools[MAX_RECENT_POOLS];
    size_t count;
} RecentPools;

// Puts a pool first. If that pushes another off the end, that one loses its caches.
void recent_pools_use(RecentPools *recent, Pool *pool);
// Call it before freeing a pool.
void recent_pools_remove(RecentPools *recent, const Pool *pool);
