// A comparison for people and for scripts. A failure to write shows when the stream is closed.
#pragma once

#include <stdio.h>

#include "review/limits.h"

typedef enum { TABLE_SUMMARY, TABLE_FINDINGS, TABLE_TICKS, TABLE_USUAL } Table;
#define TABLE_NAMES "summary|findings|ticks"

// The usual is: for CSV, the ticks; for JSON, everything; for text, the worst findings.
void review_write_csv(FILE *stream, const Comparison *comparison, Table table);
void review_write_json(FILE *stream, const Comparison *comparison, const Limits *limits,
                       Table table);
void review_write_text(FILE *stream, const Comparison *comparison, const Limits *limits,
                       Table table);

// For the page, which holds the same.
json_t *finding_json(const Trace *trace, const Finding *finding);
json_t *side_json(const struct Side *side); // all but its findings and ticks
json_t *limits_json(const Limits *limits, const Comparison *comparison);
json_t *number_json(double value);   // null for NAN
json_t *path_json(const char *text); // which need not be UTF-8

// Six digits; `none` for NAN.
static inline void write_reading(FILE *stream, double value, const char *none) {
    if (value == 0 || !isfinite(value))
        fputs(value == 0 ? "0" : none, stream);
    else
        fprintf(stream, "%.6g", value);
}
