// All that is known of one film's camera.
#pragma once

#include "measure/trace_builder.h"
#include "review/summary.h"

// All zeroes is none.
typedef struct {
    Trace trace;
    Spectrum spectrum;
    Findings findings;
    Summary summary;
} Review;

Review review_from_tracer(TraceBuilder *tracer); // once it has taken its last step
void review_free(Review *review);
// What a reader should know about the figures, or NULL.
const char *review_caveat(const Review *review);
