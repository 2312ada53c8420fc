// Finds the beats of a piece of music, whose tempo may drift or change at once.
#pragma once

#include "dsp/onsets.h"

enum { MIN_BPM = 30, MAX_BPM = 300 }; // that can be asked for

// Seconds into the music, in order.
typedef ARRAY(double) BeatTimes;

// `bpm_hint` is the tempo to within a sixth, or NAN. The result is empty if there are too few beats
// to tell a tempo. Otherwise `is_faint` says whether they stand out little more than in noise. The
// caller frees the items.
BeatTimes beat_tracker_find(const OnsetFrames *frames, double bpm_hint, bool *is_faint);
// The most common tempo of at least two beats.
double beats_typical_bpm(const double *times, size_t count);
