// Which stretches of a replay a film has room for.
#pragma once

#include "director/highlights.h"

// Where the subject exists, and `linger` seconds more, so that its end is seen.
Spans passages_possible(const SubjectMotion *course, double linger, double shortest);
double spans_length(const Spans *spans);

typedef struct {
    const SubjectMotion *course;
    const Highlights *highlights;
    const DirectorSettings *style;
    const Spans *possible;
    Span kept;      // which must be among them, unless it is empty
    double seconds; // that they add up to; at most those that are possible
} ExcerptParams;

// In order, and apart.
Spans passages_choose(const ExcerptParams *plan);
