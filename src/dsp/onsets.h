// Measures how strongly notes and drums begin, all through a piece of music.
#pragma once

#include "av/audio_decoder.h"
#include "base/memory.h"

enum { ONSET_FRAMES_PER_SECOND = 200, MAX_ANALYSED_SECONDS = 3600 };

// Where a bass drum, a snare drum and a hi-hat each have most of their sound.
typedef enum { REGISTER_LOW, REGISTER_MIDDLE, REGISTER_HIGH, REGISTER_COUNT } Register;

typedef struct {
    float flux[REGISTER_COUNT]; // the rise in loudness, summed over each register's bands
    float peak;                 // the largest sample, for drawing a waveform
} OnsetFrame;

typedef ARRAY(OnsetFrame) OnsetFrames;

// Reads the decoder to its end, or for MAX_ANALYSED_SECONDS. The caller frees the items.
OnsetFrames onsets_measure(AudioDecoder *decoder);
