// Where one clip takes over from another, and how far that has come at any film time.
#pragma once

#include "shot/timeline.h"

// Decides how a clip that has been laid out follows the one before: by a cut, a transition, or a
// blend of their cameras.
void transition_join_clips(Clip *previous, Clip *clip, Report *report);

typedef struct {
    const Clip *outgoing,
        *incoming;   // both NULL outside any transition. The second has the settings
    double progress; // from 0 to 1. The cut is at a half
} TransitionState;

TransitionState transition_at(const Timeline *timeline, double film_time);
