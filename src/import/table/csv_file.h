// Reads the rows of a delimited text file. This is the only user of libcsv.
//
// Blank rows are skipped, and so is a truncated last line. If the delimiter is a space, a run of
// spaces is one delimiter. Numbers in brackets are one cell, whatever separates them.
#pragma once

#include <stdio.h>

#include "base/memory.h"

typedef struct {
    char **cells; // without their quotes, and the blanks around them
    size_t count; // including any empty cells at the row's end
    size_t line;  // on which the row starts, from 1
} CsvRow;

// A cell beyond the row's end is empty.
static inline const char *row_cell(const CsvRow *row, size_t cell) {
    return cell < row->count ? row->cells[cell] : "";
}

// Rows, and the memory that they point into.
typedef struct {
    ARRAY(CsvRow) rows;
    ARRAY(char *) cells;
    ARRAY(size_t) cell_offsets; // in `text`, which moves as it grows
    ARRAY(char) text;
} CsvBatch;

typedef struct {
    FILE *stream; // borrowed
    size_t size;  // in bytes
    char delimiter;
    bool uses_last_cell;   // if not, a line that is truncated inside that cell is as good as whole
    size_t truncated_line; // reading sets it to the number of a truncated last line, or to 0
} CsvFile;

// Returns whether to go on. It is called on another thread, and the row is valid until it returns.
typedef bool CsvRowVisitor(void *user, const CsvRow *row);

// Reads from the start. It is no failure if the visitor stops it.
bool csv_file_visit_rows(CsvFile *file, CsvRowVisitor *visit, void *user, Report *report);
// The first batch of rows, or as much of it as can be parsed.
CsvBatch csv_file_first_rows(CsvFile *file);
void csv_batch_free(CsvBatch *batch);
