// A comparison for people and for scripts. A failure to write shows when the stream is closed.
#pragma once

#include <stdio.h>

#include "review/limits.h"

typedef enum {
    REVIEW_TABLE_SUMMARY,
    REVIEW_TABLE_FINDINGS,
    REVIEW_TABLE_TICKS,
    REVIEW_TABLE_DEFAULT
} ReviewTable;

// The usual is: for CSV, the ticks; for JSON, everything; for text, the worst findings.
void review_write_csv(FILE *stream, const Comparison *comparison, ReviewTable table);
void review_write_json(FILE *stream, const Comparison *comparison, const Limits *limits,
                       ReviewTable table);
void review_write_text(FILE *stream, const Comparison *comparison, const Limits *limits,
                       ReviewTable table);

// For the page, which holds the same.
json_t *review_finding_json(const Trace *trace, const Finding *finding);
json_t *review_side_json(const struct ComparisonSide *side); // all but its findings and ticks
json_t *review_limits_json(const Limits *limits, const Comparison *comparison);
json_t *review_number_json(double value);   // null for NAN
json_t *review_text_json(const char *text); // which need not be UTF-8

// Six digits; `none` for NAN.
static inline void review_write_number(FILE *stream, double value, const char *none) {
    if (value == 0 || !isfinite(value))
        fputs(value == 0 ? "0" : none, stream);
    else
        fprintf(stream, "%.6g", value);
}
