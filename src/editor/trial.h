// Reviewing in the editor. B is the shot as it stands, and A is a state of it that is kept to
// compare with. A is only ever looked at: edits, saving and exporting are all of B.
#pragma once

#include "editor/document.h"
#include "editor/survey.h"

enum { SIDE_A, SIDE_B, SIDES };

// All zeroes is none.
typedef struct {
    Cut *a;               // NULL while the editor is not reviewing
    json_t *b;            // as last seen,
    unsigned revision;    // and that one's
    bool differs;         // A from B
    const char *mismatch; // the key by which they no longer show the same instants, or NULL
    bool shows_a;
    Survey surveys[SIDES];
} Trial;

static inline bool trial_can_compare(const Trial *trial) {
    return trial->differs && !trial->mismatch;
}

// Makes the shot as it stands A, and starts the trial if need be.
bool trial_keep(Trial *trial, Document *document);
// After any change to the document.
void trial_follow(Trial *trial, Document *document);
bool trial_is_busy(const Trial *trial);
// Measures for about so many seconds. A failure is left in the document's report.
bool trial_work(Trial *trial, const Document *document, double seconds);
// The latest, which may be of an earlier state; or NULL. A has none unless it can be compared.
const Review *trial_review(const Trial *trial, int side);
void trial_free(Trial *trial);

static inline int trial_side(const Trial *trial) { // that is shown
    return trial->shows_a ? SIDE_A : SIDE_B;
}
