// The moments that are worth showing.
#pragma once

#include "director/subject_motion.h"

typedef struct {
    double time;
    double worth;     // about 1 for the end of a fight
    const char *kind; // an event's name, or one of HIGHLIGHT_KINDS
    int other;        // a body that it is about, beside the subject; or -1
    bool is_others;   // it happened to that one
} Highlight;

#define HIGHLIGHT_KINDS "trauma|jump|speed|turn|near_miss|overtake"

typedef ARRAY(Highlight) Highlights;

// In order of time, with those at one time made one. `kinds` is names, or NULL for all; it fails on
// one that is unknown.
bool highlights_find(Highlights *highlights, const SubjectMotion *course, const json_t *kinds,
                     Report *report);
// Appends those that show in the motion alone.
void feats_find(Highlights *highlights, const SubjectMotion *course);
