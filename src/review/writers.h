// Writes a comparison as CSV, as JSON or as text. A failure to write shows when the stream is
// closed.
#pragma once

#include <stdio.h>

#include "review/limits.h"

// Which part of a review is written. The default is the ticks for CSV, everything for JSON, and the
// worst findings for text.
typedef enum {
    REVIEW_TABLE_SUMMARY,
    REVIEW_TABLE_FINDINGS,
    REVIEW_TABLE_TICKS,
    REVIEW_TABLE_DEFAULT
} ReviewTable;

void review_write_csv(FILE *stream, const Comparison *comparison, ReviewTable table);
void review_write_json(FILE *stream, const Comparison *comparison, const Limits *limits,
                       ReviewTable table);
void review_write_text(FILE *stream, const Comparison *comparison, const Limits *limits,
                       ReviewTable table);

// Writes a number to FIGURE_DIGITS digits, or `absent_text` if it is not finite.
static inline void review_write_number(FILE *stream, double value, const char *absent_text) {
    if (!isfinite(value))
        fputs(absent_text, stream);
    else if (value == 0) // and never "-0"
        fputs("0", stream);
    else
        fprintf(stream, "%.*g", FIGURE_DIGITS, value);
}

// The column "cut": 1 where the camera cuts, 0 where it does not, and NAN if there is no camera.
static inline double review_cut_column(const Trace *trace, size_t index) {
    if (!(trace->features & HAS_CAMERA))
        return NAN;
    return index > 0 && trace->ticks.items[index].is_cut ? 1 : 0;
}
