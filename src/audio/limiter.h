// A look-ahead peak limiter. Its gain at a sample is worked out from the quarter second around
// that sample alone, so the parts of a film join exactly. Below the ceiling it changes no bit.
#pragma once

#include "media/audio_decoder.h"

// -2 dB, for peaks between samples too. The rest is left for what AAC and Opus add to a peak.
#define LIMITER_CEILING 0.794

enum { LIMITER_BLOCK_SAMPLES = AUDIO_SAMPLE_RATE / 1000 };

// Adds to LIMITER_BLOCK_SAMPLES silent samples those from `first` on, which is a multiple of that.
// It is called with ever later times.
typedef void LimiterSource(void *user, int64_t first, AudioSample *samples);

typedef struct Limiter Limiter;

Limiter *limiter_create(LimiterSource *source, void *user);
void limiter_destroy(Limiter *limiter);
// `first` is not negative, nor before the end of the samples that were last asked for.
void limiter_read(Limiter *limiter, int64_t first, AudioSample *samples, size_t count);
