// All that is known of one film's camera.
#pragma once

#include "measure/tracer.h"
#include "review/figures.h"

// All zeroes is none.
typedef struct {
    Trace trace;
    Spectrum spectrum;
    Findings findings;
    Figures figures;
} Review;

Review review_finish(Tracer *tracer); // once it has taken its last step
void review_free(Review *review);
// What a reader should know about the figures, or NULL.
const char *review_caveat(const Review *review);
