// The summary: named numbers, each of which has a value or a reason for having none.
#pragma once

#include "measure/spectrum.h"
#include "review/findings.h"

typedef struct {
    char name[40];
    const char *group, *label, *unit;
    const char *statistic; // as "mean", where several figures share a label; or NULL
    double value;          // to six digits, so that a limit is held against what is printed; or NAN
    const char *unavailable_reason; // for that
} SummaryFigure;

typedef ARRAY(SummaryFigure) Summary;

// Every trace has the same figures, in the same order.
Summary summary_compute(const Trace *trace, const Findings *findings, const Spectrum *spectrum);
Summary summary_of_empty_trace(void); // for their names
const SummaryFigure *summary_find_figure(const Summary *figures, const char *name); // or NULL
double round_to_digits(double value, int digits);
