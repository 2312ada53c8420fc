// Sums the game's sound and the ducked music, block by block, and passes the sum through the
// limiter.
#include "audio/mix.h"

#include <string.h>

#include "audio/gain.h"
#include "audio/game_track.h"
#include "audio/limiter.h"
#include "audio/music_track.h"

static const double DEFAULT_DUCK_DB = 4;
// Ducking starts and is full at these peaks of the one-shots.
static const double DUCK_THRESHOLD = 0.05, FULL_DUCK_PEAK = 0.3;
// It looks ahead by the attack, so that it depends only on the blocks around.
enum { DUCK_ATTACK_BLOCKS = 2, DUCK_HOLD_BLOCKS = 4, DUCK_RELEASE_BLOCKS = 15 };
enum { CACHED_BLOCK_COUNT = 32 };
_Static_assert(CACHED_BLOCK_COUNT > DUCK_ATTACK_BLOCKS + DUCK_HOLD_BLOCKS + DUCK_RELEASE_BLOCKS + 2,
               "the cache holds all the blocks that one block of music depends on");
_Static_assert((int)MIX_BLOCK_SAMPLES % (int)LIMITER_BLOCK_SAMPLES == 0,
               "the limiter's blocks lie within the mixer's");

typedef struct {
    int64_t index; // -1 for none
    GameBlock block;
} CachedGameBlock;

struct AudioMix {
    Stem stem;
    int64_t sample_count; // of the whole film
    GameTrack *game;
    MusicTrack music; // its file is NULL if there is none
    double duck_db;
    Limiter *limiter;
    CachedGameBlock game_blocks[CACHED_BLOCK_COUNT];
    int64_t summed_index; // of the block in `summed`, or -1
    AudioSample summed[MIX_BLOCK_SAMPLES];
    double summed_end_gain; // the music's gain where that block ends
};

bool audio_mix_has_shot_sources(const Timeline *timeline) {
    const SoundSettings *settings = timeline_sound(timeline);
    return settings->music_path || setting_list_count(settings->events) > 0;
}

bool audio_mix_has_sources(const Timeline *timeline) {
    return audio_mix_has_shot_sources(timeline) || game_track_has_recorded_sound(timeline);
}

static const GameBlock *get_game_block(AudioMix *mix, int64_t index) {
    CachedGameBlock *cached = &mix->game_blocks[index % CACHED_BLOCK_COUNT];
    if (cached->index != index)
        game_track_mix_block(mix->game, index, &cached->block);
    cached->index = index;
    return &cached->block;
}

// The music's gain where a block starts.
static double duck_gain(AudioMix *mix, int64_t index) {
    double depth = 0;
    for (int age = DUCK_HOLD_BLOCKS + DUCK_RELEASE_BLOCKS;
         mix->duck_db > 0 && age > -DUCK_ATTACK_BLOCKS; age--) {
        if (index < age)
            continue;
        const double envelope_position =
            age < 0 ? (double)-age / DUCK_ATTACK_BLOCKS
                    : fmax(age - DUCK_HOLD_BLOCKS, 0) / DUCK_RELEASE_BLOCKS;
        const double peak = get_game_block(mix, index - age)->one_shot_peak;
        depth = fmax(depth, smooth_ramp(peak, DUCK_THRESHOLD, FULL_DUCK_PEAK) *
                                (1 - smooth_step(envelope_position)));
    }
    return gain_from_decibels(-mix->duck_db * depth);
}

static void sum_block(AudioMix *mix, int64_t index) {
    memset(mix->summed, 0, sizeof mix->summed);
    if (mix->stem & STEM_GAME)
        memcpy(mix->summed, get_game_block(mix, index)->samples, sizeof mix->summed);
    if (mix->stem & STEM_MUSIC && mix->music.file) {
        const bool follows_summed = index > 0 && mix->summed_index == index - 1;
        const double start_gain = follows_summed ? mix->summed_end_gain : duck_gain(mix, index);
        mix->summed_end_gain = duck_gain(mix, index + 1);
        music_track_add_block(&mix->music, index, start_gain, mix->summed_end_gain, mix->summed);
    }
    mix->summed_index = index;
}

// The limiter's source.
static void read_sum(void *user, int64_t first_sample, AudioSample samples[LIMITER_BLOCK_SAMPLES]) {
    AudioMix *mix = user;
    if (first_sample >= mix->sample_count)
        return;
    if (mix->summed_index != first_sample / MIX_BLOCK_SAMPLES)
        sum_block(mix, first_sample / MIX_BLOCK_SAMPLES);
    memcpy(samples, mix->summed + first_sample % MIX_BLOCK_SAMPLES,
           LIMITER_BLOCK_SAMPLES * sizeof *samples);
}

AudioMix *audio_mix_create(const PreparedShot *shot, Stem stem, Report *report) {
    const Timeline *timeline = &shot->timeline;
    const SoundSettings *settings = timeline_sound(timeline);
    AudioMix *mix = rt_alloc(1, sizeof *mix);
    mix->stem = stem;
    mix->sample_count = audio_first_sample_of_frame(timeline->frame_count, timeline->output.fps);
    mix->duck_db =
        number_or(settings->duck_db, game_track_has_recorded_sound(timeline) ? DEFAULT_DUCK_DB : 0);
    mix->limiter = limiter_create(read_sum, mix);
    mix->summed_index = -1;
    for (size_t i = 0; i < CACHED_BLOCK_COUNT; i++)
        mix->game_blocks[i].index = -1;
    mix->game = game_track_create(shot, report);
    if (mix->game && (!settings->music_path || music_track_init(&mix->music, timeline, report)))
        return mix;
    audio_mix_destroy(mix);
    return NULL;
}

void audio_mix_destroy(AudioMix *mix) {
    if (!mix)
        return;
    limiter_destroy(mix->limiter);
    game_track_destroy(mix->game);
    free(mix);
}

void audio_mix_read(AudioMix *mix, int64_t first_sample, AudioSample *samples, size_t count) {
    limiter_read(mix->limiter, first_sample, samples, count);
}
