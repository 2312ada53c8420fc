// The decoded rows of one track around the times that were last asked for. For take.c only.
#pragma once

#include "take/take_blocks.h"

// All zeroes is empty.
typedef struct {
    size_t first_chunk, end_chunk; // the rows serve any time in chunks [first_chunk, end_chunk)
    DoubleArray rows;
} RowWindow;

// Whether the window serves all world times from `from` to `to`.
static inline bool row_window_covers(const RowWindow *window, const Catalog *catalog, double from,
                                     double to) {
    const ChunkEntry *chunks = catalog->chunks.items;
    return window->end_chunk > 0 &&
           (window->first_chunk == 0 || from >= chunks[window->first_chunk].start) &&
           (window->end_chunk >= catalog->chunks.count || to < chunks[window->end_chunk].start);
}

// Moves the window so that it covers those times, and decodes the track's rows for it.
void row_window_load(RowWindow *window, Take *take, size_t track, double from, double to);
