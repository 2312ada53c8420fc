// Holds events' sounds in memory, and resamples them from the world's clock to the film's. World
// time is the recording's, and film time is the output's. A trigger is one start of a sound, at a
// world time.
#include "audio/event_sounds.h"

#include "audio/gain.h"
#include "base/search.h"
#include "media/audio_decoder.h"

enum {
    MAX_SOUND_SAMPLES = 60 * AUDIO_SAMPLE_RATE,
    MAX_TOTAL_SAMPLES = 10 * MAX_SOUND_SAMPLES,
    INTERPOLATION_RADIUS = 2, // samples on each side that an interpolated value depends on
};

static const double BLOCK_SECONDS = (double)AUDIO_BLOCK_SAMPLES / AUDIO_SAMPLE_RATE;
// Sounds fade for this long on each side of a cut at which world time jumps, or they would click.
static const double CUT_FADE_SECONDS = 0.004;
// A smaller jump of world time at a cut, in seconds, is only a rounding error.
static const double CUT_JUMP_TOLERANCE = 1e-6;
// Below this many world seconds per film second, sounds fade away, since they would only be a
// rumble.
static const double FULL_GAIN_SPEED = 0.03;

typedef struct {
    ARRAY(AudioSample) samples;
    double gain;
} DecodedSound;

// When the sounds start in one replay. The clips that show that replay share it.
typedef struct {
    const Replay *replay;
    bool is_list_for_other_replay; // the clip has its own replay, which may lack the list's events
    TimedItems triggers;           // sorted by world time
} SoundSchedule;

struct EventSounds {
    const Timeline *timeline;
    ARRAY(DecodedSound) decoded; // one for each item of the list
    size_t max_sample_count;     // of the longest of those
    ARRAY(SoundSchedule) schedules;
    size_t *schedule_of_clip; // an index into `schedules` for each clip
};

// ---- Loading

static bool decode_file(DecodedSound *sound, const char *path, Report *report) {
    if (!path)
        return rt_fail(report, "it needs a \"file\"");
    AudioDecoder *decoder = audio_decoder_open(path, report);
    if (!decoder)
        return false;
    size_t read_count;
    do {
        RESERVE(sound->samples, sound->samples.count + AUDIO_SAMPLE_RATE);
        read_count = audio_decoder_read(decoder, sound->samples.items + sound->samples.count,
                                        AUDIO_SAMPLE_RATE);
        sound->samples.count += read_count;
    } while (read_count > 0 && sound->samples.count <= MAX_SOUND_SAMPLES);
    audio_decoder_destroy(decoder);
    if (sound->samples.count > MAX_SOUND_SAMPLES)
        return rt_fail(report, "%s: an event's sound lasts at most a minute", path);
    return true;
}

static bool decode_files(EventSounds *sounds, SettingList list, Report *report) {
    size_t total_samples = 0;
    for (size_t i = 0; i < setting_list_count(list); i++) {
        TimedItem item = {0};
        setting_list_read_item(list, i, &item);
        PUSH(sounds->decoded, (DecodedSound){.gain = gain_from_decibels(item.gain_db)});
        DecodedSound *sound = &sounds->decoded.items[i];
        if (!decode_file(sound, item.file, report))
            return rt_fail_in(report, "sound.events[%zu]", i);
        sounds->max_sample_count = MAX(sounds->max_sample_count, sound->samples.count);
        total_samples += sound->samples.count;
        if (total_samples > MAX_TOTAL_SAMPLES)
            return rt_fail(report, "sound.events: the files last at most ten minutes together");
    }
    return true;
}

static bool schedule_clip(EventSounds *sounds, size_t clip_index, SettingList list,
                          Report *report) {
    const Clip *clip = &sounds->timeline->clips.items[clip_index];
    const bool is_list_for_other_replay = clip_inherits_across_replays(clip, "sound");
    for (size_t i = 0; i < sounds->schedules.count; i++) {
        const SoundSchedule *schedule = &sounds->schedules.items[i];
        if (schedule->replay == clip->replay &&
            schedule->is_list_for_other_replay == is_list_for_other_replay) {
            sounds->schedule_of_clip[clip_index] = i;
            return true;
        }
    }
    const size_t index = sounds->schedules.count;
    PUSH(sounds->schedules, (SoundSchedule){.replay = clip->replay,
                                            .is_list_for_other_replay = is_list_for_other_replay});
    sounds->schedule_of_clip[clip_index] = index;
    const TimedItemOptions options = {.key = "sound.events",
                                      .is_from_other_replay = is_list_for_other_replay};
    return event_index_resolve_items(&clip->replay->events, list, options,
                                     &sounds->schedules.items[index].triggers, report);
}

EventSounds *event_sounds_load(const Timeline *timeline, SettingList list, Report *report) {
    EventSounds *sounds = rt_alloc(1, sizeof *sounds);
    sounds->timeline = timeline;
    sounds->schedule_of_clip = rt_alloc(timeline->clips.count, sizeof(size_t));
    bool ok = decode_files(sounds, list, report);
    for (size_t i = 0; ok && i < timeline->clips.count; i++)
        ok = schedule_clip(sounds, i, list, report);
    if (!ok) {
        event_sounds_destroy(sounds);
        return NULL;
    }
    return sounds;
}

void event_sounds_destroy(EventSounds *sounds) {
    if (!sounds)
        return;
    EACH (sound, sounds->decoded)
        free(sound->samples.items);
    EACH (schedule, sounds->schedules)
        free(schedule->triggers.items);
    free(sounds->decoded.items);
    free(sounds->schedules.items);
    free(sounds->schedule_of_clip);
    free(sounds);
}

// ---- Mixing

// A quantity at the start and at the end of a block. It changes linearly between them.
typedef struct {
    double start, end;
} BlockRamp;

static double ramp_at(BlockRamp ramp, int sample) {
    const double fraction = (double)sample / AUDIO_BLOCK_SAMPLES;
    return ramp.start + (ramp.end - ramp.start) * fraction;
}

// Adds the sound's value at `position`, which counts samples, on a Catmull-Rom spline.
static void add_interpolated(AudioSample *sum, const DecodedSound *sound, double position,
                             double gain) {
    const double whole = floor(position);
    const double t = position - whole;
    const double doubled_weights[2 * INTERPOLATION_RADIUS] = {
        t * (t * (2 - t) - 1),
        t * t * (3 * t - 5) + 2,
        t * (t * (4 - 3 * t) + 1),
        t * t * (t - 1),
    };
    for (int i = 0; i < 2 * INTERPOLATION_RADIUS; i++) {
        const double index = whole + i - 1;
        if (index < 0 || index >= (double)sound->samples.count)
            continue;
        const float weight = (float)(gain * sound->gain * doubled_weights[i] / 2);
        sum->left += weight * sound->samples.items[(size_t)index].left;
        sum->right += weight * sound->samples.items[(size_t)index].right;
    }
}

static bool world_jumps_between(const Clip *clip, const Clip *next_clip) {
    if (clip->replay != next_clip->replay)
        return true;
    const double end_time = clip_world_time(clip, clip->trimmed_seconds + clip->length_seconds);
    const double next_start_time = clip_world_time(next_clip, next_clip->trimmed_seconds);
    return fabs(end_time - next_start_time) > CUT_JUMP_TOLERANCE;
}

static double cut_fade_gain(const Timeline *timeline, size_t clip_index, double film_time) {
    const Clip *clip = &timeline->clips.items[clip_index];
    double gain = 1;
    if (clip_index > 0 && world_jumps_between(clip - 1, clip))
        gain *= fade_gain(film_time - clip->film_start, CUT_FADE_SECONDS);
    if (clip_index + 1 < timeline->clips.count && world_jumps_between(clip, clip + 1))
        gain *= fade_gain(clip[1].film_start - film_time, CUT_FADE_SECONDS);
    return gain;
}

// The index of the first trigger whose sound may still be playing at `world_time`.
static size_t first_audible_trigger(const EventSounds *sounds, const TimedItems *triggers,
                                    double world_time) {
    const double longest_seconds =
        (double)(sounds->max_sample_count + INTERPOLATION_RADIUS + 1) / AUDIO_SAMPLE_RATE;
    return keys_lower_bound(SORTED_KEYS(triggers->items, triggers->count, at.seconds),
                            world_time - longest_seconds);
}

void event_sounds_add_block(const EventSounds *sounds, int64_t first_sample,
                            AudioSample samples[AUDIO_BLOCK_SAMPLES]) {
    if (!sounds->decoded.count)
        return;
    const Timeline *timeline = sounds->timeline;
    const double film_start = (double)first_sample / AUDIO_SAMPLE_RATE;
    const double film_end = film_start + BLOCK_SECONDS;
    const size_t clip_index = keys_last_at_or_before(
        SORTED_KEYS(timeline->clips.items, timeline->clips.count, film_start),
        film_start + BLOCK_SECONDS / 2);
    const Clip *clip = &timeline->clips.items[clip_index];
    const BlockRamp world_time = {.start = clip_world_time(clip, clip_seconds(clip, film_start)),
                                  .end = clip_world_time(clip, clip_seconds(clip, film_end))};
    const BlockRamp cut_gain = {.start = cut_fade_gain(timeline, clip_index, film_start),
                                .end = cut_fade_gain(timeline, clip_index, film_end)};
    const double world_speed = fabs(world_time.end - world_time.start) / BLOCK_SECONDS;
    const double speed_gain = fade_gain(world_speed, FULL_GAIN_SPEED);

    const TimedItems *triggers =
        &sounds->schedules.items[sounds->schedule_of_clip[clip_index]].triggers;
    const size_t first_trigger =
        first_audible_trigger(sounds, triggers, fmin(world_time.start, world_time.end));
    for (size_t i = first_trigger; i < triggers->count; i++) {
        const TimedItem *trigger = &triggers->items[i];
        const DecodedSound *sound = &sounds->decoded.items[trigger->list_index];
        const BlockRamp position = {
            .start = (world_time.start - trigger->at.seconds) * AUDIO_SAMPLE_RATE,
            .end = (world_time.end - trigger->at.seconds) * AUDIO_SAMPLE_RATE,
        };
        if (fmax(position.start, position.end) < -INTERPOLATION_RADIUS)
            break; // this sound has not started, nor has any later one
        if (fmin(position.start, position.end) >
            (double)sound->samples.count + INTERPOLATION_RADIUS)
            continue;
        for (int sample = 0; sample < AUDIO_BLOCK_SAMPLES; sample++)
            add_interpolated(&samples[sample], sound, ramp_at(position, sample),
                             speed_gain * ramp_at(cut_gain, sample));
    }
}
