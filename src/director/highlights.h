// Finds the moments of a replay that are worth showing.
#pragma once

#include "director/subject_motion.h"

typedef struct {
    double time;
    double importance;   // about 1 for the end of a fight
    const char *kind;    // an event's name, or one of detected_highlight_names
    int other_body;      // that it involves, besides the subject; or -1
    bool is_about_other; // it happened to that body, and not to the subject
} Highlight;

typedef ARRAY(Highlight) Highlights;

// The kinds of highlight that the director detects, as against those that the game recorded.
typedef enum {
    HIGHLIGHT_TRAUMA,
    HIGHLIGHT_JUMP,
    HIGHLIGHT_SPEED,
    HIGHLIGHT_TURN,
    HIGHLIGHT_NEAR_MISS,
    HIGHLIGHT_OVERTAKE
} DetectedHighlightKind;

extern const char *const detected_highlight_names[]; // base/choices.h

// Fills the empty `highlights` in time order, merging those that are close together. `kinds` has
// the names of the kinds to find, or is NULL for all. Fails on an unknown kind.
bool highlights_find(Highlights *highlights, const SubjectMotion *motion, const json_t *kinds,
                     Report *report);
// Appends the highlights that show in the motion alone.
void highlights_add_from_motion(Highlights *highlights, const SubjectMotion *motion);
// The first of the most important highlights within `range`, or NULL.
const Highlight *highlights_best_in(const Highlights *highlights, TimeRange range);
