// The film's climax: its most important highlight, which is shown in slow motion or bullet time.
#pragma once

#include "director/highlights.h"

// All zeroes is a film without a climax.
typedef struct {
    const Highlight *highlight;
    ClimaxEffect effect;  // never CLIMAX_EFFECT_AUTO
    TimedItem item;       // for a clip's list of that effect
    TimeRange range;      // around the highlight, which must be shown without a cut
    double added_seconds; // by which the effect lengthens the film
} Climax;

// Chooses a climax within one of the `available` ranges, if a film of `film_seconds` has room.
Climax climax_choose(const SubjectMotion *motion, const Highlights *highlights,
                     const TimeRanges *available, const DirectorSettings *settings,
                     double film_seconds);
