// The text of an ACMI file as a list of lines in time order.
#pragma once

#include "base/memory.h"

typedef enum {
    ACMI_LINE_DATA,  // an object's properties, or its removal
    ACMI_LINE_FRAME, // the time of the lines that follow, as in "#1.5"
    ACMI_LINE_HEADER // FileType or FileVersion
} AcmiLineKind;

typedef struct {
    AcmiLineKind kind;
    char *text;
    double time;   // of its frame
    size_t number; // in the file, from 1
    size_t run;    // which of the file's recordings it is in, from 0; each restarts the clock
    bool lacks_line_end;
} AcmiLine;

typedef ARRAY(AcmiLine) AcmiLines;

// Lists the lines in the file's order, without comments and blank lines. They point into `text`,
// which is split in place. Lines before any frame have the time -INFINITY. Messages name `path` and
// the line. (lines.c)
bool acmi_split_lines(char *text, const char *path, AcmiLines *lines, Report *report);

// Whether the last line is only part of one, judged by its object's earlier lines. (last_line.c)
bool acmi_last_line_is_truncated(const AcmiLines *lines);

// Sets each line's run, puts the runs one after another in time, and sorts the lines. (runs.c)
void acmi_order_lines(AcmiLines *lines, const char *path, Report *report);
