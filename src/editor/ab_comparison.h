// Reviewing in the editor. B is the shot as it stands, and A is a state of it that is kept to
// compare with. A is only ever looked at: edits, saving and exporting are all of B.
#pragma once

#include "editor/background_review.h"
#include "editor/document.h"

enum { SIDE_A, SIDE_B, SIDES };

// All zeroes is none.
typedef struct {
    ShotSnapshot *a;      // NULL while the editor is not reviewing
    json_t *b;            // as last seen,
    unsigned revision;    // and that one's
    bool differs;         // A from B
    const char *mismatch; // the key by which they no longer show the same instants, or NULL
    bool shows_a;
    BackgroundReview surveys[SIDES];
} AbComparison;

static inline bool trial_can_compare(const AbComparison *trial) {
    return trial->differs && !trial->mismatch;
}

// Makes the shot as it stands A, and starts the trial if need be.
bool trial_keep(AbComparison *trial, Document *document);
// After any change to the document.
void trial_follow(AbComparison *trial, Document *document);
bool trial_is_busy(const AbComparison *trial);
// Measures for about so many seconds. A failure is left in the document's report.
bool trial_work(AbComparison *trial, const Document *document, double seconds);
// The latest, which may be of an earlier state; or NULL. A has none unless it can be compared.
const Review *trial_review(const AbComparison *trial, int side);
void trial_free(AbComparison *trial);

static inline int trial_side(const AbComparison *trial) { // that is shown
    return trial->shows_a ? SIDE_A : SIDE_B;
}
