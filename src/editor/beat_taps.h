// Corrects the music's beats from a user's taps. Taps are too uneven to cut to, so they only choose
// among beats that are found in the music, if any of those fit.
#pragma once

#include "editor/document.h"
#include "shot/beats.h"

enum { MIN_BEAT_TAPS = 4 };

// The film times of the taps, in order.
typedef ARRAY(double) BeatTaps;

// Changes the document's beats, as one undo step, unless they fit the taps already. `bpm` receives
// the tempo where the taps are.
bool beat_taps_apply(const BeatTaps *taps, Document *document, double *bpm);
