// The rows of a delimited text file. The sole user of libcsv.
#pragma once

#include <stdio.h>

#include "base/memory.h"

typedef struct {
    char **cells; // without their quotes, and the blanks around them
    size_t count; // with any empty ones at its end
    size_t line;  // on which it starts, from 1
} CsvRow;

static inline const char *row_cell(const CsvRow *row, size_t cell) {
    return cell < row->count ? row->cells[cell] : "";
}

// Rows, and the memory that they point into.
typedef struct {
    ARRAY(CsvRow) rows;
    ARRAY(char *) cells;
    ARRAY(size_t) starts; // of each cell, in the text
    ARRAY(char) text;
} CsvBatch;

// Blank rows are passed over, and so is a last line that was cut. A run of spaces is one delimiter.
// Numbers in brackets are one cell, whatever parts them.
typedef struct {
    FILE *file;
    size_t size; // of the file
    char delimiter;
    bool uses_last_cell; // or else a line that is cut inside that cell is as good as whole
    size_t cut_line;     // sheet_read sets it to the number of a last line that was cut
} CsvFile;

// Says whether to go on. It is called on another thread, and the row is valid until it returns.
typedef bool CsvRowVisitor(void *user, const CsvRow *row);

// Reads from the start. It is no failure if `read` stops it.
bool sheet_read(CsvFile *sheet, CsvRowVisitor *read, void *user, Report *report);
CsvBatch sheet_first_rows(CsvFile *sheet);
void batch_free(CsvBatch *batch);
