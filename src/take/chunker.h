// Gathers rows, and packs them into chunks: short stretches of time that can each be read alone.
// Running out of memory is a failure, and never ends the process.
#pragma once

#include "take/rows.h"

#define CHUNK_MAX_SECONDS 2.0

typedef struct {
    double start, end; // the times of its first and last rows; start > end if it has none
    Bytes payload;
} Chunk;

// One track's rows in the chunk that is being gathered.
typedef struct {
    DefinitionKind kind;
    DoubleArray rows;
    size_t carried_rows; // how many of the first rows an earlier chunk holds too
    bool has_ended;      // the one carried row is flagged gone, and is kept only for its values
    bool is_active;      // the track is in the chunker's `active_tracks`
} OpenBlock;

// All zeroes is empty.
typedef struct {
    ARRAY(OpenBlock) blocks; // by definition
    // The tracks that have not ended, or that ended in this chunk, in any order.
    ARRAY(size_t) active_tracks;
    double start, end; // the times of the earliest and latest new rows, if `has_rows`
    bool has_rows;
} Chunker;

// Adds the next definition, which need not be a track. Fails when memory runs out.
bool rt_chunker_define(Chunker *chunker, DefinitionKind kind);
// As rt_rows_add. A track's times never decrease, and all are later than the previous chunk.
// Also returns NULL if the track already has BLOCK_MAX_ROWS in this chunk.
double *rt_chunker_add_row(Chunker *chunker, size_t track, double time, unsigned flags);
// Copies the rows so far into a chunk, whose payload the caller frees.
Chunk rt_chunker_pack(const Chunker *chunker);
// Starts the next chunk.
void rt_chunker_advance(Chunker *chunker);
void rt_chunker_free(Chunker *chunker);
