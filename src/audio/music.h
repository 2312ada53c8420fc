// A film's music, which plays on the film's clock with an offset, a gain and fades.
#pragma once

#include "audio/block.h"
#include "shot/settings.h"

typedef struct MusicTrack MusicTrack;

// `settings` must name a music file, and outlive the track. The fade-out ends at `film_seconds`.
MusicTrack *music_track_open(const SoundSettings *settings, double film_seconds, Report *report);
void music_track_destroy(MusicTrack *music);
// Adds the music to one block of the film's sound. Each call must be for a later block.
void music_track_add_block(MusicTrack *music, int64_t first_sample,
                           AudioSample samples[AUDIO_BLOCK_SAMPLES]);
