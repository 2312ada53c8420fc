// All that is known of one film's camera, and of a second that is compared with it.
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

// Before the names of the second film's figures and columns.
#define VERSUS_PREFIX "vs."

typedef struct {
    const char *title; // names the replay
    size_t count;      // 1, or 2
    struct Side {
        const char *label;
        const Shoot *shoot;
        Review review;
    } sides[2];
} Comparison;
