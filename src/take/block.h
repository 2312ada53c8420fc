// A block: the rows of one track within one chunk. A chunk's payload is a run of blocks.
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "take/track_layout.h"

// A block starts with copies of the track's last rows from before its chunk, so that the chunk
// plays without its predecessors. A smooth curve needs two such carried rows.
enum { CARRIED_ROWS = 2 };
enum { BLOCK_MAX_ROWS = 1 << 18 };

typedef ARRAY(double) DoubleArray; // rows, one after another

typedef struct {
    size_t track;
    size_t carried_rows;
    size_t row_count; // including the carried rows
    size_t column_count;
    ByteCursor columns; // still encoded, in the chunk's payload
} Block;

// Appends a block to a chunk's payload. It does not read `block.columns`.
void rt_block_encode(Bytes *chunk, Block block, const double *rows);
// Reads the next block's header, and steps over its columns.
bool rt_block_read_header(ByteCursor *chunk, Block *block);
// Appends the block's rows as `layout` has them: columns from a newer Retake are left out, and
// those that an older one lacked get their initial values. Fails on invalid rows.
bool rt_block_decode(const Block *block, const TrackLayout *layout, DoubleArray *rows);
