// Plays a run of a sound at any rate, forwards or backwards, through a polyphase windowed sinc.
#pragma once

#include "dsp/sound_buffer.h"

typedef struct Resampler Resampler;

Resampler *resampler_create(void);
void resampler_destroy(Resampler *resampler);

// The state of playing at one instant.
typedef struct {
    double seconds;                    // into the sound. A loop's go on counting
    double gains[AUDIO_CHANNEL_COUNT]; // to the left and to the right
} PlaybackPoint;

// Everything changes linearly from `start`, which is the first sample's, to `end`, which is that of
// the sample after the last.
typedef struct {
    PlaybackPoint start, end;
    int min_level; // a higher mip level leaves out the high frequencies
} PlaybackSegment;

// Adds the segment to `samples`. `count` is a multiple of four.
void resampler_add(const Resampler *resampler, SoundBuffer *buffer, const PlaybackSegment *segment,
                   AudioSample *samples, int count);
