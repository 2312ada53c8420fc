// A block: the rows of one track within one chunk. A chunk's payload is a run of blocks.
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "take/track_layout.h"

// Rows repeated from before the chunk, so that it plays without its predecessors. Two are what a
// smooth curve needs.
enum { CARRIED_ROWS = 2, BLOCK_MAX_ROWS = 1 << 18 };

typedef ARRAY(double) DoubleArray; // rows, one after another

typedef struct {
    size_t track;
    size_t carried_rows, row_count; // `rows` counts the carried ones too
    size_t column_count;
    ByteCursor columns;
} Block;

void rt_block_encode(Bytes *chunk, Block block, const double *rows);
// Reads the next block's header, and steps over its columns.
bool rt_block_read_header(ByteCursor *chunk, Block *block);
// Appends the block's rows as `layout` has them: columns from a newer Retake are left out, and
// those that an older one lacked get their initial values. Fails on rows that make no sense.
bool rt_block_decode(const Block *block, const TrackLayout *layout, DoubleArray *rows);
