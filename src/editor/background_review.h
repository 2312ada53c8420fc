// Keeps a review (the measurements of its camera) of a shot that may change at any time, by
// measuring a little between the window's frames. The last review stays until the next is complete.
#pragma once

#include "editor/snapshot.h"
#include "review/review.h"

// All zeroes has no review and no work.
typedef struct {
    Review review;
    unsigned revision; // of the snapshot that was reviewed, or 0

    // The work in progress. It measures a copy, since the original may be destroyed meanwhile.
    ShotSnapshot *work_snapshot;
    unsigned work_revision; // of the original
    TraceBuilder trace_builder;
    double work_seconds; // spent so far
} BackgroundReview;

// Works towards a review of `snapshot` for about `budget_seconds`. For a shot that cannot be
// measured it fails once, and the review is then empty.
bool background_review_work(BackgroundReview *background, const ShotSnapshot *snapshot,
                            double budget_seconds, Report *report);
// How much of the film the work in progress has measured, from 0 to 1.
double background_review_progress(const BackgroundReview *background);
void background_review_free(BackgroundReview *background);
