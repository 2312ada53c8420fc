// Limits on the summary's figures (its named numbers), with which a review serves as a check in CI.
// A limit on a figure that is unavailable is broken, so that the check never passes for lack of
// data.
#pragma once

#include "review/comparison.h"

typedef struct {
    char figure_name[48]; // it starts with VERSUS_PREFIX if the figure is the second film's
    bool is_minimum;      // the figure must be at least `bound`; otherwise at most
    double bound;
} Limit;

typedef ARRAY(Limit) Limits;

// `argument` is NAME=VALUE, NAME<=VALUE or NAME>=VALUE, or a file that has one on each line.
bool limits_add(Limits *limits, const char *argument, bool has_second_film, Report *report);
const SummaryFigure *limit_figure(const Limit *limit, const Comparison *comparison);
bool limit_holds(const Limit *limit, const Comparison *comparison);
// Returns a clause, such as "jumps is 2, and must be at most 0".
char *limit_describe_result(const Limit *limit, const Comparison *comparison);
