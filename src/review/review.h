// The review of one film's camera: its trace, and everything that is worked out from that.
#pragma once

#include "measure/trace_builder.h"
#include "review/summary.h"

// All zeroes is an empty review.
typedef struct {
    Trace trace;
    Spectrum spectrum;
    Findings findings;
    Summary summary;
} Review;

// Works out the rest of the review, which then owns the trace.
Review review_adopt_trace(Trace trace);
void review_free(Review *review);
// A limitation of the recording that a reader of the figures should know of, or NULL.
const char *review_caveat(const Review *review);
