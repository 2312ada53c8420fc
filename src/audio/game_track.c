// Mixes each clip's voices as its camera hears them, and cross-fades from clip to clip.
#include "audio/game_track.h"

#include "audio/drone.h"
#include "audio/gain.h"
#include "audio/recorded_voices.h"
#include "audio/shot_voices.h"
#include "audio/spatializer.h"

// A cut would click, so the clips are cross-faded for this long before it.
static const double CUT_FADE_SECONDS = 0.006;
// A smaller jump of world time at a cut, in seconds, is only a rounding error.
static const double CUT_JUMP_TOLERANCE = 1e-6;
// In world seconds per film second. Below the first, sounds fade away, since they would only be a
// rumble. Below the second, the drone fades in.
static const double FULL_GAIN_SPEED = 0.03, DRONE_SPEED = 0.12;
static const double GAIN_UNDER_MUSIC_DB = -3;
// A greater change of pitch in one block may come from a jump, and not from the Doppler effect.
static const double MAX_UNCHECKED_SHIFT = 0.15;
static const double MIN_AUDIBLE_GAIN = 2e-5;
// Behind a wall a voice is quieter, and has only what this mip level holds: up to 1 kHz.
static const double MUFFLED_GAIN = 0.55;
enum { MUFFLED_LEVEL = 13 };

typedef struct {
    const RecordedVoices *recorded; // NULL if the clip plays none
    const VoiceList *added;
} ClipVoices;

struct GameTrack {
    const Timeline *timeline;
    ClipVoices *clips;
    Spatializer *spatializer;
    Resampler *resampler;
};

bool game_track_has_recorded_sound(const Timeline *timeline) {
    EACH (clip, timeline->clips) {
        const bool is_checked = clip > timeline->clips.items && clip[-1].replay == clip->replay;
        if (clip->settings.sound.plays_recording && !is_checked && replay_has_sound(clip->replay))
            return true;
    }
    return false;
}

GameTrack *game_track_create(const PreparedShot *shot, Report *report) {
    const Timeline *timeline = &shot->timeline;
    GameTrack *track = rt_alloc(1, sizeof *track);
    *track = (GameTrack){.timeline = timeline,
                         .clips = rt_alloc(timeline->clips.count, sizeof(ClipVoices)),
                         .spatializer = spatializer_create(shot),
                         .resampler = resampler_create()};
    for (size_t i = 0; i < timeline->clips.count; i++) {
        const Clip *clip = &timeline->clips.items[i];
        const RecordedVoices *recorded =
            clip->settings.sound.plays_recording ? recorded_voices_get(clip->replay, report) : NULL;
        if (recorded && recorded->one_shots.count + recorded->loops.count > 0)
            track->clips[i].recorded = recorded;
        track->clips[i].added = shot_voices_get(clip, report);
        if (!track->clips[i].added) {
            game_track_destroy(track);
            return NULL;
        }
    }
    return track;
}

void game_track_destroy(GameTrack *track) {
    if (!track)
        return;
    spatializer_destroy(track->spatializer);
    resampler_destroy(track->resampler);
    free(track->clips);
    free(track);
}

// ---- One clip

// One block of one clip. Each pair is for the block's start and its end.
typedef struct {
    GameTrack *track;
    Listener listeners[2];
    double gains[2];
} ClipBlock;

static PlaybackPoint scale_point(PlaybackPoint point, double gain) {
    return (PlaybackPoint){.seconds = point.seconds,
                           .gains = {gain * point.gains[0], gain * point.gains[1]}};
}

static void add_segment(const ClipBlock *block, const Voice *voice, PlaybackSegment segment,
                        AudioSample *samples) {
    if (segment.start.gains[0] + segment.start.gains[1] + segment.end.gains[0] +
            segment.end.gains[1] >
        MIN_AUDIBLE_GAIN)
        resampler_add(block->track->resampler, voice->buffer, &segment, samples, MIX_BLOCK_SAMPLES);
}

static void add_heard(const ClipBlock *block, const Voice *voice, SpatializedVoice start,
                      SpatializedVoice end, AudioSample *samples) {
    const PlaybackSegment clear = {
        .start = scale_point(start.playback, block->gains[0] * (1 - start.occlusion)),
        .end = scale_point(end.playback, block->gains[1] * (1 - end.occlusion))};
    const PlaybackSegment muffled = {
        .start = scale_point(start.playback, block->gains[0] * MUFFLED_GAIN * start.occlusion),
        .end = scale_point(end.playback, block->gains[1] * MUFFLED_GAIN * end.occlusion),
        .min_level = MUFFLED_LEVEL};
    add_segment(block, voice, clear, samples);
    add_segment(block, voice, muffled, samples);
}

// The same voice, silent, after `seconds` more of its sound.
static SpatializedVoice faded_out(SpatializedVoice heard, double seconds) {
    heard.playback = (PlaybackPoint){.seconds = heard.playback.seconds + seconds};
    return heard;
}

// Across a jump the delay changes at once, which would chirp. So the two sides are cross-faded.
static void add_voice(const ClipBlock *block, const Voice *voice, AudioSample *samples) {
    const SpatializedVoice start =
        spatializer_evaluate(block->track->spatializer, &block->listeners[0], voice);
    const SpatializedVoice end =
        spatializer_evaluate(block->track->spatializer, &block->listeners[1], voice);
    const double start_time = block->listeners[0].world_time;
    const double seconds =
        (block->listeners[1].world_time - start_time) * voice_evaluate(voice, start_time).pitch;
    const bool is_shifted = fabs(end.playback.seconds - start.playback.seconds - seconds) >
                            MAX_UNCHECKED_SHIFT * fabs(seconds);
    if (!voice->is_spatial || !is_shifted ||
        !spatializer_has_jumped(block->track->spatializer, &block->listeners[0],
                                &block->listeners[1], voice)) {
        add_heard(block, voice, start, end, samples);
        return;
    }
    add_heard(block, voice, start, faded_out(start, seconds), samples);
    add_heard(block, voice, faded_out(end, -seconds), end, samples);
}

static void add_voices(const ClipBlock *block, const VoiceList *voices, AudioSample *samples) {
    const double first = block->listeners[0].world_time, second = block->listeners[1].world_time;
    const double margin_seconds = 0.001; // for the resampler's taps
    const TimeRange range = {fmin(first, second), fmax(first, second) + margin_seconds};
    const VoiceSpan span = voice_list_find(voices, range);
    for (const Voice *voice = span.first; voice != span.end; voice++) {
        if (voice->end_time >= range.start && block->gains[0] + block->gains[1] > 0)
            add_voice(block, voice, samples);
    }
}

// The greater of the speeds in the two blocks that meet there, so that a gain by speed changes only
// in a block that is slow.
static double world_speed(const Clip *clip, int64_t block) {
    double times[3];
    for (int i = 0; i < 3; i++)
        times[i] = clip_world_time(clip, clip_seconds(clip, block_film_time(block + i - 1)));
    return fmax(fabs(times[1] - times[0]), fabs(times[2] - times[1])) * MIX_BLOCKS_PER_SECOND;
}

static double recording_gain(const SoundSettings *settings) {
    return gain_from_decibels(
        number_or(settings->game_gain_db, settings->music_path ? GAIN_UNDER_MUSIC_DB : 0));
}

static double peak_of(const AudioSample *samples) {
    float peak = 0;
    for (int i = 0; i < MIX_BLOCK_SAMPLES; i++)
        peak = MAX(peak, MAX(fabsf(samples[i].left), fabsf(samples[i].right)));
    return peak;
}

static void mix_clip(GameTrack *track, const Clip *clip, int64_t index, GameBlock *result) {
    const ClipVoices *voices = &track->clips[clip - track->timeline->clips.items];
    const double volume = gain_from_decibels(clip->settings.volume_db);
    const double recorded_gain = recording_gain(&clip->settings.sound);
    ClipBlock block = {.track = track};
    double drone_gains[2];
    for (int i = 0; i < 2; i++) {
        const double speed = world_speed(clip, index + i);
        block.listeners[i] =
            spatializer_listener(track->spatializer, clip, index + i, voices->recorded != NULL);
        block.gains[i] = volume * fade_gain(speed, FULL_GAIN_SPEED);
        drone_gains[i] = volume * recorded_gain * (1 - smooth_ramp(speed, 0, DRONE_SPEED));
    }
    *result = (GameBlock){0};
    add_voices(&block, voices->added, result->samples);
    block.gains[0] *= recorded_gain;
    block.gains[1] *= recorded_gain;
    if (voices->recorded)
        add_voices(&block, &voices->recorded->one_shots, result->samples);
    result->one_shot_peak = peak_of(result->samples);
    if (voices->recorded)
        add_voices(&block, &voices->recorded->loops, result->samples);
    if (voices->recorded && clip->settings.sound.has_drone)
        drone_add_block(index, drone_gains[0], drone_gains[1], result->samples);
}

// ---- From clip to clip

static bool world_jumps_into(const Clip *clip) {
    const Clip *previous = clip - 1;
    const double end_time =
        clip_world_time(previous, previous->trimmed_seconds + previous->length_seconds);
    return previous->replay != clip->replay ||
           fabs(end_time - clip_world_time(clip, clip->trimmed_seconds)) > CUT_JUMP_TOLERANCE;
}

// The film time over which a clip, not the first, takes over from the one before.
typedef struct {
    double start, seconds;
    // Two unrelated sounds keep their power through the fade, and the same one its amplitude.
    bool keeps_power;
} CrossFade;

static CrossFade cross_fade_into(const Timeline *timeline, const Clip *clip) {
    if (clip == timeline->clips.items)
        return (CrossFade){.start = -INFINITY, .seconds = 1};
    if (clip == timeline->clips.items + timeline->clips.count)
        return (CrossFade){.start = INFINITY, .seconds = 1};
    const double seconds = clip->transition.seconds;
    if (seconds < CUT_FADE_SECONDS)
        return (CrossFade){.start = clip->film_start - CUT_FADE_SECONDS,
                           .seconds = CUT_FADE_SECONDS};
    return (CrossFade){.start = clip->film_start - seconds / 2,
                       .seconds = seconds,
                       .keeps_power = world_jumps_into(clip)};
}

static float fade_weight(CrossFade fade, double film_time, bool is_incoming) {
    const double progress = clamp((film_time - fade.start) / fade.seconds, 0, 1);
    const double weight = is_incoming ? progress : 1 - progress;
    return (float)(fade.keeps_power ? sin(weight * PI / 2) : weight);
}

static void add_clip(GameTrack *track, const Clip *clip, int64_t block, GameBlock *result) {
    const CrossFade fade_in = cross_fade_into(track->timeline, clip);
    const CrossFade fade_out = cross_fade_into(track->timeline, clip + 1);
    if (fade_in.start >= block_film_time(block + 1) ||
        fade_out.start + fade_out.seconds <= block_film_time(block))
        return;
    GameBlock own;
    mix_clip(track, clip, block, &own);
    float weight = 0;
    for (int i = 0; i < MIX_BLOCK_SAMPLES; i++) {
        const double film_time = sample_film_time(block, i);
        weight = fade_weight(fade_in, film_time, true) * fade_weight(fade_out, film_time, false);
        result->samples[i].left += weight * own.samples[i].left;
        result->samples[i].right += weight * own.samples[i].right;
    }
    result->one_shot_peak = fmax(result->one_shot_peak, weight * own.one_shot_peak);
}

void game_track_mix_block(GameTrack *track, int64_t block, GameBlock *result) {
    const Timeline *timeline = track->timeline;
    const Clip *clips = timeline->clips.items;
    const size_t first = (size_t)(timeline_clip_at_time(timeline, block_film_time(block)) - clips);
    const size_t last =
        (size_t)(timeline_clip_at_time(timeline, block_film_time(block + 1)) - clips);
    *result = (GameBlock){0};
    for (size_t i = first > 0 ? first - 1 : 0; i <= last + 1 && i < timeline->clips.count; i++)
        add_clip(track, &clips[i], block, result);
}
