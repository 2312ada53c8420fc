// The summary of a review: named numbers, called figures, each of which has a value or a reason for
// having none.
#pragma once

#include "measure/spectrum.h"
#include "review/findings.h"

enum { FIGURE_NAME_SIZE = 40 };
// Figures are rounded to this many significant digits, so that a limit is compared with the value
// that is printed.
enum { FIGURE_DIGITS = 6 };

typedef struct {
    char name[FIGURE_NAME_SIZE];
    const char *group, *label, *unit;
    const char *statistic;          // such as "mean", where several figures share a label; or NULL
    double value;                   // NAN if it is unavailable
    const char *unavailable_reason; // NULL if it has a value
} SummaryFigure;

// Release it with free(items).
typedef ARRAY(SummaryFigure) Summary;

// Every trace has the same figures, in the same order.
Summary summary_compute(const Trace *trace, const Findings *findings, const Spectrum *spectrum);
// Serves to list the figures' names.
Summary summary_of_empty_trace(void);
const SummaryFigure *summary_find_figure(const Summary *figures, const char *name); // or NULL

// Rounds to significant digits. Minus zero becomes zero.
double round_to_digits(double value, int digits);
