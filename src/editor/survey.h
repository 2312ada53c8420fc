// Keeps a review of a shot that may change at any time, by measuring a little in each frame of the
// window. The last review stands until the next is whole.
#pragma once

#include "editor/cut.h"
#include "review/review.h"

// All zeroes is an empty one.
typedef struct {
    Review review;
    unsigned revision; // of the cut that it is of; 0 while there is none
    // What is being measured: a copy, since the original may be gone before this is done.
    Cut *copy;
    unsigned copied; // the original's revision
    Tracer tracer;
    double spent; // seconds, on that
} Survey;

// Works towards a review of `cut` for about so many seconds. A shot that cannot be measured fails
// once, and has an empty review.
bool survey_work(Survey *survey, const Cut *cut, double seconds, Report *report);
double survey_share_done(const Survey *survey);
void survey_free(Survey *survey);
