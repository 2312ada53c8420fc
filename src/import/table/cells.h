// Numbers and times as people's tables spell them.
#pragma once

#include <stdbool.h>

#include "import/mapping.h"

typedef enum {
    CELL_NUMBER,
    CELL_EMPTY, // or NaN, N/A and the like
    CELL_TEXT
} CellKind;

// With DECIMAL_AUTO, a number with either mark is text. Digits may be grouped in threes.
CellKind cell_number(const char *text, Decimal decimal, double *value);
bool cell_is_number(const char *text); // with either mark
// The mark that a number must be using, or DECIMAL_AUTO if it has none, or if 1,234 could be
// either.
Decimal cell_decimal(const char *text);
// A time of day, or minutes and seconds, after any date. Only an ISO date counts its days.
bool cell_clock(const char *text, double *seconds);
bool cell_is_error(const char *text); // as a spreadsheet writes one
