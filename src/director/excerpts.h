// Chooses the excerpts of a film: the ranges of the replay that it has room to show.
#pragma once

#include "director/highlights.h"

// The ranges in which the subject exists, each with `seconds_after` more so that its end is seen.
// Those shorter than `min_seconds` are left out. The caller frees the items.
TimeRanges excerpts_available_ranges(const SubjectMotion *motion, double seconds_after,
                                     double min_seconds);
double ranges_total_seconds(const TimeRanges *ranges);

typedef struct {
    const SubjectMotion *motion;
    const Highlights *highlights;
    const DirectorSettings *settings;
    const TimeRanges *available; // each excerpt lies within one of these
    TimeRange required;          // which an excerpt must contain, unless it is empty
    double total_seconds;        // of the excerpts; at most that of the available ranges
} ExcerptParams;

// The excerpts are in time order, and do not overlap. The caller frees the items.
TimeRanges excerpts_choose(const ExcerptParams *params);
