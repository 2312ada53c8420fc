// All the sound that is on the world's clock: the recording's, and the shot's `sound.events`. It
// plays as a tape would, lower and longer in slow motion and backwards in reverse.
#pragma once

#include "audio/block.h"
#include "camera/prepared_shot.h"

typedef struct GameTrack GameTrack;

// Whether any of the film's replays has sound, and the shot plays that.
bool game_track_has_recorded_sound(const Timeline *timeline);
// The shot must outlive the track.
GameTrack *game_track_create(const PreparedShot *shot, Report *report);
void game_track_destroy(GameTrack *track);

typedef struct {
    AudioSample samples[MIX_BLOCK_SAMPLES];
    double one_shot_peak; // of the one-shots alone
} GameBlock;

// A block depends only on its number.
void game_track_mix_block(GameTrack *track, int64_t block, GameBlock *result);
