// A take's chunks as lists of blocks, for take.c and visit.c.
#pragma once

#include "take/block.h"
#include "take/take.h"

typedef ARRAY(Block) Blocks; // in order of track

// NULL if the chunk is lost. Valid until the take is next read.
const Blocks *rt_take_blocks(Take *take, size_t chunk);
// As rt_block_decode, for a block of that chunk. On failure the chunk counts as lost.
bool rt_take_decode(Take *take, size_t chunk, const Block *block, Numbers *rows);
// The first chunk from `chunk` on that adds rows to the track, or SIZE_MAX.
size_t rt_next_chunk_of(const Definition *track, size_t chunk);
