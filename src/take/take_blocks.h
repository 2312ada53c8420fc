// A take's chunks as lists of blocks, for the readers inside take/ only.
#pragma once

#include "take/block.h"
#include "take/take.h"

typedef ARRAY(Block) BlockList; // in order of track

// NULL if the chunk is lost. Valid until the take is next read.
const BlockList *rt_take_blocks(Take *take, size_t chunk);
// As rt_block_decode, for a block of that chunk. On failure the chunk counts as lost.
bool rt_take_decode_block(Take *take, size_t chunk, const Block *block, DoubleArray *rows);
