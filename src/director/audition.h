// Tries a camera over its whole clip, with the code that will film it.
#pragma once

#include "director/angles.h"

typedef struct {
    Reels *reels;
    json_t *output;  // the film's settings
    Solids *foliage; // and whatever else is cut out
} Studio;

// Fills in its verdict: from a few instants or, to be thorough, from more than the film has frames.
void audition(const Studio *studio, const Brief *brief, Angle *angle, bool is_thorough);
