// Limits on figures, for a gate that must never pass on nothing.
#pragma once

#include "review/comparison.h"

typedef struct {
    char figure_name[48]; // with VERSUS_PREFIX, if it is for the second film
    bool is_minimum;
    double bound;
} Limit;

typedef ARRAY(Limit) Limits;

// Adds NAME=VALUE, NAME<=VALUE or NAME>=VALUE; or else a file that has one on each line.
bool limits_add(Limits *limits, const char *given, bool has_versus, Report *report);
const SummaryFigure *limit_figure(const Limit *limit, const Comparison *comparison);
bool limit_holds(const Limit *limit, const Comparison *comparison); // never, if there is no value
char *limit_describe_result(const Limit *limit,
                            const Comparison *comparison); // a clause, for free()
