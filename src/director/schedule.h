// The film's clips in time, before they have cameras.
#pragma once

#include "director/highlights.h"

typedef struct {
    Span span;
    double duration;            // film seconds; NAN for real time
    const Highlight *highlight; // the best in it, or NULL
    ClimaxEffect beat;          // what is done to time; CLIMAX_EFFECT_NONE for most
    TimedItem slowing;          // and how
    bool is_repeat;
} PlannedClip;

typedef ARRAY(PlannedClip) PlannedClips;

// They last `*length` seconds together. If that is NAN, it is chosen.
PlannedClips schedule(const SubjectMotion *course, const Highlights *highlights,
                      const DirectorSettings *style, double *length);
// Appends a passage's slots. None is cut within `whole`.
void cuts_divide(PlannedClips *slots, const SubjectMotion *course, const Highlights *highlights,
                 const DirectorSettings *style, Span passage, Span whole);
