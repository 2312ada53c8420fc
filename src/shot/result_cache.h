// Results that many clips of a film need, worked out once and found again by a text key.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct ResultCache ResultCache;

typedef struct {
    size_t size;
    void (*release)(void *result); // frees what a result points to; may be NULL
} CachedResultType;

ResultCache *result_cache_create(void);
void result_cache_destroy(ResultCache *cache);

// The result stored under `key`. The first call for a key gives zeroed memory for the caller to
// fill in. `*is_new`, unless that is NULL, says whether this call was the first. The cache owns
// its results, which last as long as it does.
void *result_cache_lookup(ResultCache *cache, const char *key, CachedResultType type, bool *is_new);
// The same for what is worked out from a file, under its `purpose`. A file that has changed has a
// new result. The caller fills in any result that is still zero, since reading may have failed.
void *result_cache_lookup_file(ResultCache *cache, const char *purpose, const char *path,
                               CachedResultType type);
