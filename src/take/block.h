// A block: the rows of one track within one chunk. A chunk's payload is a run of blocks.
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "take/kinds.h"

// Rows repeated from before the chunk, so that it plays without its predecessors. Two are what a
// smooth curve needs.
enum { CARRIED_ROWS = 2, BLOCK_MAX_ROWS = 1 << 18 };

typedef ARRAY(double) Numbers; // rows, one after another

typedef struct {
    size_t track;
    size_t carried, rows; // `rows` counts the carried ones too
    size_t width;
    Cursor columns;
} Block;

void rt_block_put(Bytes *chunk, Block block, const double *rows);
// Reads the next block's header, and steps over its columns.
bool rt_block_next(Cursor *chunk, Block *block);
// Appends the block's rows as `layout` has them: columns from a newer Retake are left out, and
// those that an older one lacked get their initial values. Fails on rows that make no sense.
bool rt_block_decode(const Block *block, const Layout *layout, Numbers *rows);
