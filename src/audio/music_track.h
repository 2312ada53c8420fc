// A film's music, which plays on the film's clock with an offset, a gain and fades.
#pragma once

#include "audio/block.h"
#include "av/music_file.h"
#include "shot/timeline.h"

typedef struct {
    const SoundSettings *settings;
    MusicFile *file;     // owned by the timeline's file cache
    double film_seconds; // at which the fade-out ends
} MusicTrack;

// The film must have music, and its timeline must outlive the track.
bool music_track_init(MusicTrack *music, const Timeline *timeline, Report *report);
// Adds one block of it, with a further gain that goes from the first to the second.
void music_track_add_block(const MusicTrack *music, int64_t block, double start_gain,
                           double end_gain, AudioSample samples[MIX_BLOCK_SAMPLES]);
