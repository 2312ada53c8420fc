// A look-ahead peak limiter. Its gain at a sample is worked out from the quarter second around
// that sample alone, so the parts of a film join exactly. Below the ceiling it changes no bit.
#pragma once

#include "media/sound.h"

// -2 dB, for peaks between samples too. The rest is left for what AAC and Opus add to a peak.
#define LIMITER_CEILING 0.794

enum { LIMITER_BLOCK = SOUND_RATE / 1000 };

// Adds to LIMITER_BLOCK silent samples those from `first` on, which is a multiple of that. It is
// called with ever later times.
typedef void SoundSource(void *user, int64_t first, Sound *samples);

typedef struct Limiter Limiter;

Limiter *limiter_create(SoundSource *source, void *user);
void limiter_destroy(Limiter *limiter);
// `first` is not negative, nor before the end of the samples that were last asked for.
void limiter_play(Limiter *limiter, int64_t first, Sound *samples, size_t count);
