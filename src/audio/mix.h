// The mixer of a film's sound: music on the film's clock and the game's sound on the world's, with
// ducking, through a limiter. The editor and the exporter both read from it.
#pragma once

#include "av/audio_sample.h"
#include "camera/prepared_shot.h"

typedef struct AudioMix AudioMix;

typedef enum { STEM_GAME = 1, STEM_MUSIC = 2, STEM_BOTH = STEM_GAME | STEM_MUSIC } Stem;

// Whether the shot itself names any sound or music.
bool audio_mix_has_shot_sources(const Timeline *timeline);
// Whether there is that, or any recorded sound, to mix.
bool audio_mix_has_sources(const Timeline *timeline);
// The shot must outlive the mix. Mixing evaluates its cameras, and so is for the shot's thread.
AudioMix *audio_mix_create(const PreparedShot *shot, Stem stem, Report *report);
void audio_mix_destroy(AudioMix *mix);
// Fills `samples` with the film's, from the index `first_sample` on, which is not negative. A
// sample depends only on its index, so calls may come in any order.
void audio_mix_read(AudioMix *mix, int64_t first_sample, AudioSample *samples, size_t count);
