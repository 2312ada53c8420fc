// Chooses where to cut within one excerpt: an unbroken range of the replay that the film shows.
#pragma once

#include "director/highlights.h"

typedef struct {
    const SubjectMotion *motion;
    const Highlights *highlights;
    const DirectorSettings *settings;
    TimeRange uncut_range; // no cut falls inside it
} CutParams;

// Appends the ranges of the excerpt's clips to those of the film's earlier clips.
void cuts_divide_excerpt(const CutParams *params, TimeRange excerpt, TimeRanges *clip_ranges);
