// A look-ahead peak limiter. Its gain at a sample depends only on the quarter second around that
// sample, so the parts of a film join exactly. Sound that stays below the ceiling is not changed.
#pragma once

#include "av/audio_sample.h"

enum { LIMITER_BLOCK_SAMPLES = AUDIO_SAMPLE_RATE / 1000 };

// Adds one block of the input to `samples`, which are silent. It starts at a multiple of its
// length.
typedef void LimiterSource(void *user, int64_t first_sample,
                           AudioSample samples[LIMITER_BLOCK_SAMPLES]);

typedef struct Limiter Limiter;

Limiter *limiter_create(LimiterSource *source, void *user);
void limiter_destroy(Limiter *limiter);
// `first_sample` must not be negative. It is quickest where the previous call ended.
void limiter_read(Limiter *limiter, int64_t first_sample, AudioSample *samples, size_t count);
