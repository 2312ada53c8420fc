// A look-ahead peak limiter. Its gain at a sample depends only on the quarter second around that
// sample, so the parts of a film join exactly. Sound that stays below the ceiling is not changed.
#pragma once

#include "audio/block.h"

// Adds one block of the input to `samples`, which are silent. Each call is for a later block.
typedef void LimiterSource(void *user, int64_t first_sample,
                           AudioSample samples[AUDIO_BLOCK_SAMPLES]);

typedef struct Limiter Limiter;

Limiter *limiter_create(LimiterSource *source, void *user);
void limiter_destroy(Limiter *limiter);
// `first_sample` must not be negative, nor before the end of the previous call's samples.
void limiter_read(Limiter *limiter, int64_t first_sample, AudioSample *samples, size_t count);
