// Results that many clips of a film need, worked out once and found again by a text key.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct ResultCache ResultCache;

typedef struct {
    size_t size;
    void (*release)(void *value); // frees what a value points to; may be NULL
} CachedResultType;

ResultCache *result_cache_create(void);
void result_cache_destroy(ResultCache *memo);

// The value stored under `key`, which this frees. The first call for a key gives zeroed memory for
// the caller to fill in, and sets `*is_new` unless that is NULL. Values last as long as the memo.
void *result_cache_get(ResultCache *memo, char *key, CachedResultType type, bool *is_new);
// Whether this is the first call with `key`, which this frees.
bool result_cache_is_first_use(ResultCache *memo, char *key);
