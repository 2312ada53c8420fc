#include "editor/ab_comparison.h"

static void compare(AbComparison *trial, const Document *document) {
    json_decref(trial->b);
    trial->b = json_incref(document->cut->json);
    trial->revision = document->revision;
    trial->differs = !json_equal(trial->a->json, trial->b);
    trial->mismatch =
        timeline_timing_difference(&trial->a->shoot.timeline, document_timeline(document));
    trial->shows_a = false;
}

static bool lay_out_a(AbComparison *trial, Document *document, json_t *json) {
    ShotSnapshot *a = cut_create(&document->reels, json);
    if (!a)
        return false;
    PUSH(document->retired, trial->a); // the window may be drawing it
    trial->a = a;
    compare(trial, document);
    return true;
}

bool trial_keep(AbComparison *trial, Document *document) {
    return lay_out_a(trial, document, document->cut->json);
}

void trial_follow(AbComparison *trial, Document *document) {
    if (!trial->a || trial->revision == document->revision)
        return;
    // The same state is laid out again when a preset has changed on disk, which A may use too.
    if (trial->b == document->cut->json && !lay_out_a(trial, document, trial->a->json))
        trial_keep(trial, document);
    bool had_nothing_to_compare = !trial->differs;
    compare(trial, document);
    if (trial->mismatch && had_nothing_to_compare)
        trial_keep(trial, document);
}

static bool is_due(const AbComparison *trial, int side) {
    return side == SIDE_B
               ? trial->a && trial->surveys[side].revision != trial->revision
               : trial_can_compare(trial) && trial->surveys[side].revision != trial->a->revision;
}

bool trial_is_busy(const AbComparison *trial) {
    return is_due(trial, SIDE_A) || is_due(trial, SIDE_B);
}

bool trial_work(AbComparison *trial, const Document *document, double seconds) {
    bool is_shared = is_due(trial, SIDE_A) && is_due(trial, SIDE_B), worked = true;
    for (int side = 0; side < SIDES; side++) {
        if (is_due(trial, side))
            worked &= survey_work(&trial->surveys[side], side == SIDE_A ? trial->a : document->cut,
                                  seconds / (1 + is_shared), document->reels.report);
    }
    return worked;
}

const Review *trial_review(const AbComparison *trial, int side) {
    const BackgroundReview *survey = &trial->surveys[side];
    bool is_wanted = side == SIDE_B || (trial_can_compare(trial) && !is_due(trial, SIDE_A));
    return is_wanted && survey->review.trace.ticks.count ? &survey->review : NULL;
}

void trial_free(AbComparison *trial) {
    for (int side = 0; side < SIDES; side++)
        survey_free(&trial->surveys[side]);
    cut_destroy(trial->a);
    json_decref(trial->b);
    *trial = (AbComparison){0};
}
