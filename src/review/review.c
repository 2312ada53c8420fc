#include "review/review.h"

Review review_adopt_trace(Trace trace) {
    Review review = {.trace = trace};
    review.spectrum = spectrum_of_shake(&review.trace);
    review.findings = findings_detect(&review.trace);
    review.summary = summary_compute(&review.trace, &review.findings, &review.spectrum);
    return review;
}

void review_free(Review *review) {
    trace_free(&review->trace);
    findings_free(&review->findings);
    free(review->summary.items);
    *review = (Review){0};
}

const char *review_caveat(const Review *review) {
    EACH (tick, review->trace.ticks) {
        if (tick->is_shake_baked_in)
            return "the game recorded its camera only with the shake in it, so every figure of "
                   "motion includes any shake";
        if (tick->is_between_keys)
            return "the camera was recorded as keys, and not on each tick, so a jump or jitter "
                   "between two of them cannot be seen";
    }
    return NULL;
}
