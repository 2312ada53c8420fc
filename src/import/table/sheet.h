// The rows of a delimited text file. The sole user of libcsv.
#pragma once

#include <stdio.h>

#include "base/memory.h"

typedef struct {
    char **cells; // without their quotes, and the blanks around them
    size_t count; // with any empty ones at its end
    size_t line;  // on which it starts, from 1
    bool is_cut;  // the file ends in it, with no line break
} Row;

static inline const char *row_cell(const Row *row, int column) {
    return column >= 0 && (size_t)column < row->count ? row->cells[column] : "";
}

// Says whether to go on. The row is valid only until then. It is called on another thread.
typedef bool RowReader(void *user, const Row *row);

// Reads from the start, and passes over blank rows. A run of spaces is one delimiter. It fails only
// for a reason of its own.
bool sheet_read(FILE *file, char delimiter, RowReader *read, void *user, Report *report);

// The first rows, kept.
typedef struct {
    ARRAY(Row) rows;
    size_t bytes;
} Sample;

Sample sheet_sample(FILE *file, char delimiter);
void sample_free(Sample *sample);
