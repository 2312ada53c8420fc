// The summary: named numbers, each of which has a value or a reason for having none.
#pragma once

#include "measure/spectrum.h"
#include "review/findings.h"

typedef struct {
    char name[40];
    const char *group, *label, *unit;
    const char *stat;   // as "mean", where several figures share a label; or NULL
    double value;       // to six digits, so that a limit is held against what is printed; or NAN
    const char *reason; // for that
} Statistic;

typedef ARRAY(Statistic) Figures;

// Every trace has the same figures, in the same order.
Figures figures_of(const Trace *trace, const Findings *findings, const Spectrum *spectrum);
Figures figures_blank(void);                                             // for their names
const Statistic *figures_find(const Figures *figures, const char *name); // or NULL
double rounded(double value, int digits);
