// The two sides of the editor's review mode, which measures how a camera moves. B is the shot as it
// stands, and A is an earlier state that is kept to compare it with. A is only viewed: editing,
// saving and exporting all use B.
#pragma once

#include "editor/background_review.h"
#include "editor/document.h"

typedef enum { SIDE_A, SIDE_B, SIDE_COUNT } AbSide;

// All zeroes is inactive.
typedef struct {
    ShotSnapshot *a_snapshot; // NULL while it is inactive
    json_t *b_json;           // the document's JSON when the sides were last compared
    unsigned b_revision;      // the document's revision then
    bool sides_differ;
    // The key of a setting that makes the sides show different instants, or NULL.
    const char *timing_difference;
    AbSide visible_side;
    BackgroundReview reviews[SIDE_COUNT];
} AbComparison;

static inline bool ab_comparison_is_active(const AbComparison *comparison) {
    return comparison->a_snapshot != NULL;
}

static inline bool ab_comparison_is_showing_a(const AbComparison *comparison) {
    return ab_comparison_is_active(comparison) && comparison->visible_side == SIDE_A;
}

static inline bool ab_comparison_can_show_a(const AbComparison *comparison) {
    return comparison->sides_differ && !comparison->timing_difference;
}

// Makes the document's current state side A, which activates the comparison.
bool ab_comparison_keep_as_a(AbComparison *comparison, Document *document);
// Call it after any change to the document. A change shows side B.
void ab_comparison_update(AbComparison *comparison, Document *document);
// Whether either side's review is out of date.
bool ab_comparison_has_work(const AbComparison *comparison);
// Measures for about `budget_seconds`. A failure is left in the document's report.
bool ab_comparison_work(AbComparison *comparison, const Document *document, double budget_seconds);
// A side's latest review, or NULL. B's may be of an earlier state. A has none unless it can be
// shown.
const Review *ab_comparison_review(const AbComparison *comparison, AbSide side);
const Review *ab_comparison_visible_review(const AbComparison *comparison);
// How much of the visible side's next review is done, from 0 to 1.
double ab_comparison_progress(const AbComparison *comparison);
void ab_comparison_free(AbComparison *comparison);
