// Gathers rows, and packs them into chunks that stand alone. It never ends the process.
#pragma once

#include "take/rows.h"

#define CHUNK_MAX_SECONDS 2.0

typedef struct {
    double start, end; // the times of its first and last rows; start > end if it has none
    Bytes payload;
} Chunk;

typedef struct {
    DefinitionKind kind;
    DoubleArray rows;
    size_t carried_rows; // rows that an earlier chunk holds
    bool has_ended;      // the one carried row is flagged gone, and is kept only for its values
    bool is_listed;      // in the chunker's `open`
} OpenBlock;

// All zeroes is empty.
typedef struct {
    ARRAY(OpenBlock) blocks; // by definition
    ARRAY(size_t)
    active_tracks; // the tracks that have not ended, or ended in this chunk; in any order
    double start, end;
    bool has_rows;
} Chunker;

bool rt_chunker_define(Chunker *chunker, DefinitionKind kind); // fails when memory runs out
// As rt_rows_add. A track's times never decrease, and all are later than the chunk before. NULL
// also if the track has BLOCK_MAX_ROWS.
double *rt_chunker_add_row(Chunker *chunker, size_t track, double time, unsigned flags);
// Copies the rows so far into a chunk, whose payload the caller frees.
Chunk rt_chunker_pack(const Chunker *chunker);
// Starts the next chunk.
void rt_chunker_advance(Chunker *chunker);
void rt_chunker_free(Chunker *chunker);
