// Mixes the two finished pictures of a transition, in linear light.
#pragma once

#include "shot/transitions.h"

// A dip and a flash show only one clip at a time.
static inline bool transition_shows_both_clips(const Transition *transition) {
    return transition->type != TRANSITION_DIP && transition->type != TRANSITION_FLASH;
}

// Whole frames in the output's size and encoding. Letterbox bars are left alone.
typedef struct {
    const uint8_t *outgoing, *incoming; // the same picture, unless both clips are shown
    uint8_t *result;                    // one of those two
} TransitionPictures;

void transition_mix(const Timeline *timeline, TransitionState state, TransitionPictures pictures);
