// A film's sound: music on its own clock, and events' sounds on the world's, through a limiter.
#pragma once

#include "media/audio_decoder.h"
#include "shot/timeline.h"

typedef struct AudioMix AudioMix;

bool audio_mix_has_sources(const Timeline *timeline);
// The timeline must outlive it. NULL on failure.
AudioMix *audio_mix_create(const Timeline *timeline, Report *report);
void audio_mix_destroy(AudioMix *mix);
// Fits Delivery's `play`. A sample depends only on its number, but they must be asked for in order.
void audio_mix_read(void *self, int64_t first, AudioSample *samples, size_t count);
