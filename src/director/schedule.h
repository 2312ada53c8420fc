// The film's clips in time, before they have cameras.
#pragma once

#include "director/highlights.h"

typedef struct {
    Span span;
    double duration;            // film seconds; NAN for real time
    const Highlight *highlight; // the best in it, or NULL
    BestBeat beat;              // what is done to time; BEAT_NONE for most
    Beat slowing;               // and how
    bool is_repeat;
} Slot;

typedef ARRAY(Slot) Slots;

// They last `*length` seconds together. If that is NAN, it is chosen.
Slots schedule(const Course *course, const Highlights *highlights, const DirectorSettings *style,
               double *length);
// Appends a passage's slots. None is cut within `whole`.
void cuts_divide(Slots *slots, const Course *course, const Highlights *highlights,
                 const DirectorSettings *style, Span passage, Span whole);
