// Keeps a review of a shot that may change at any time, by measuring a little in each frame of the
// window. The last review stands until the next is whole.
#pragma once

#include "editor/snapshot.h"
#include "review/review.h"

// All zeroes is an empty one.
typedef struct {
    Review review;
    unsigned revision; // of the cut that it is of; 0 while there is none
    // What is being measured: a copy, since the original may be gone before this is done.
    ShotSnapshot *copy;
    unsigned copied; // the original's revision
    TraceBuilder tracer;
    double spent; // seconds, on that
} BackgroundReview;

// Works towards a review of `cut` for about so many seconds. A shot that cannot be measured fails
// once, and has an empty review.
bool survey_work(BackgroundReview *survey, const ShotSnapshot *cut, double seconds, Report *report);
double survey_share_done(const BackgroundReview *survey);
void survey_free(BackgroundReview *survey);
