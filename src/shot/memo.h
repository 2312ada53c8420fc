// Results that many clips of a film need, worked out once and found again by a text key.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Memo Memo;

typedef struct {
    size_t size;
    void (*release)(void *value); // frees what a value points to; may be NULL
} MemoType;

Memo *memo_create(void);
void memo_destroy(Memo *memo);

// The value stored under `key`, which this frees. The first call for a key gives zeroed memory for
// the caller to fill in, and sets `*is_new` unless that is NULL. Values last as long as the memo.
void *memo_get(Memo *memo, char *key, MemoType type, bool *is_new);
// Whether this is the first call with `key`, which this frees.
bool memo_is_first(Memo *memo, char *key);
