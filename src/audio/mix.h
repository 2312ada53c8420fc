// The mixer of a film's sound: music on the film's clock and events' sounds on the world's, through
// a limiter. It needs only a timeline, and knows nothing of where the samples go.
#pragma once

#include "media/audio_sample.h"
#include "shot/timeline.h"

typedef struct AudioMix AudioMix;

// Whether the film has any sound to mix.
bool audio_mix_has_sources(const Timeline *timeline);
// The timeline must outlive the mix.
AudioMix *audio_mix_create(const Timeline *timeline, Report *report);
void audio_mix_destroy(AudioMix *mix);
// Fills `samples` with the film's, from the index `first_sample` on. A sample depends only on its
// index. A call may skip ahead, but must not start before the end of the previous call.
void audio_mix_read(AudioMix *mix, int64_t first_sample, AudioSample *samples, size_t count);
