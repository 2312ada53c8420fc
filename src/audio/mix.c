#include "audio/mix.h"

#include "audio/limiter.h"

enum { LONGEST_SOUND = 60 * AUDIO_SAMPLE_RATE, MOST_SOUND = 10 * LONGEST_SOUND };
enum {
    STRIDE = LIMITER_BLOCK_SAMPLES
}; // samples between those at which the world's time is worked out

static const double CUT_FADE = 0.004; // film seconds each side of a skip, or it would click
static const double CRAWL = 0.03;     // the speed below which a sound fades, as it is only a rumble

typedef struct {
    ARRAY(AudioSample) samples;
    double gain;
} Effect;

// When the effects start in one replay. The clips of that replay share it.
typedef struct {
    const Replay *reel;
    bool is_borrowed;
    TimedItems beats;
} Cues;

struct AudioMix {
    const Timeline *timeline;
    const SoundSettings *settings;
    AudioDecoder *music; // or NULL
    int64_t music_read;
    ARRAY(Effect) effects; // by item of the list
    size_t longest_effect; // samples
    ARRAY(Cues) cues;
    size_t *cues_of_clip;
    Limiter *limiter;
};

static LimiterSource add_sources;

static double gain_of(double decibels) {
    return pow(10, decibels / 20);
}

bool audio_mix_has_sources(const Timeline *timeline) {
    const SoundSettings *settings = &timeline->clips.items->settings.sound;
    return settings->music_path || setting_list_count(settings->events);
}

static bool load_effect(Effect *effect, const char *path, Report *report) {
    AudioDecoder *file = audio_decoder_open(path, report);
    for (size_t read = file != NULL; read && effect->samples.count <= LONGEST_SOUND;
         effect->samples.count += read) {
        RESERVE(effect->samples, effect->samples.count + AUDIO_SAMPLE_RATE);
        read = audio_decoder_read(file, effect->samples.items + effect->samples.count,
                                  AUDIO_SAMPLE_RATE);
    }
    audio_decoder_destroy(file);
    return file && (effect->samples.count <= LONGEST_SOUND ||
                    rt_fail(report, "%s: an event's sound lasts at most a minute", path));
}

static bool load_effects(AudioMix *mix, Report *report) {
    size_t total = 0;
    for (size_t i = 0; i < setting_list_count(mix->settings->events); i++) {
        TimedItem beat = {0};
        setting_list_read_item(mix->settings->events, i, &beat);
        PUSH(mix->effects, (Effect){.gain = gain_of(beat.gain_db)});
        if (!(beat.file ? load_effect(&mix->effects.items[i], beat.file, report)
                        : rt_fail(report, "it needs a \"file\"")))
            return rt_fail_in(report, "sound.events[%zu]", i);
        if (mix->effects.items[i].samples.count > mix->longest_effect)
            mix->longest_effect = mix->effects.items[i].samples.count;
        if ((total += mix->effects.items[i].samples.count) > MOST_SOUND)
            return rt_fail(report, "sound.events: the files last at most ten minutes together");
    }
    return true;
}

static bool find_cues(AudioMix *mix, const Clip *clip, size_t *place, Report *report) {
    Cues wanted = {.reel = clip->replay,
                   .is_borrowed = clip_inherits_across_replays(clip, "sound")};
    for (*place = 0; *place < mix->cues.count; ++*place) {
        const Cues *known = &mix->cues.items[*place];
        if (known->reel == wanted.reel && known->is_borrowed == wanted.is_borrowed)
            return true;
    }
    PUSH(mix->cues, wanted);
    return event_index_resolve_items(
        &clip->replay->events, mix->settings->events,
        (TimedItemOptions){.key = "sound.events", .is_from_other_replay = wanted.is_borrowed},
        &mix->cues.items[*place].beats, report);
}

AudioMix *audio_mix_create(const Timeline *timeline, Report *report) {
    AudioMix *mix = rt_alloc(1, sizeof *mix);
    *mix = (AudioMix){timeline, &timeline->clips.items->settings.sound,
                      .cues_of_clip = rt_alloc(timeline->clips.count, sizeof(size_t))};
    mix->limiter = limiter_create(add_sources, mix);
    bool valid = load_effects(mix, report) &&
                 (!mix->settings->music_path ||
                  (mix->music = audio_decoder_open(mix->settings->music_path, report)) ||
                  rt_fail_in(report, "sound.music"));
    for (size_t i = 0; valid && i < timeline->clips.count; i++)
        valid = find_cues(mix, &timeline->clips.items[i], &mix->cues_of_clip[i], report);
    if (valid)
        return mix;
    audio_mix_destroy(mix);
    return NULL;
}

void audio_mix_destroy(AudioMix *mix) {
    if (!mix)
        return;
    limiter_destroy(mix->limiter);
    audio_decoder_destroy(mix->music);
    EACH (effect, mix->effects)
        free(effect->samples.items);
    EACH (cues, mix->cues)
        free(cues->beats.items);
    free(mix->effects.items);
    free(mix->cues.items);
    free(mix->cues_of_clip);
    free(mix);
}

static double ramp(double seconds, double length) {
    return length > 0 ? clamp(seconds / length, 0, 1) : 1;
}

static void play_music(AudioMix *mix, int64_t first, AudioSample *samples, size_t count) {
    const SoundSettings *settings = mix->settings;
    const int64_t start = first + llround(settings->offset_seconds * AUDIO_SAMPLE_RATE);
    const size_t silent = (size_t)clamp((double)-start, 0, (double)count);
    // It is decoded from its start, since seeking in some formats is only roughly right.
    for (size_t read = 1; read && mix->music_read < start; mix->music_read += (int64_t)read) {
        AudioSample skipped[1024];
        read = audio_decoder_read(mix->music, skipped,
                                  (size_t)fmin(1024, (double)(start - mix->music_read)));
    }
    mix->music_read += (int64_t)audio_decoder_read(mix->music, samples + silent, count - silent);
    const double end = timeline_film_time(mix->timeline, mix->timeline->frame_count),
                 gain = gain_of(settings->gain_db);
    for (size_t i = silent; i < count; i++) {
        double time = (double)(first + (int64_t)i) / AUDIO_SAMPLE_RATE;
        float level =
            (float)(gain *
                    ramp(time + fmin(settings->offset_seconds, 0), settings->fade_in_seconds) *
                    ramp(end - time, settings->fade_out_seconds));
        samples[i] = (AudioSample){samples[i].left * level, samples[i].right * level};
    }
}

// A Catmull-Rom curve through the samples.
static void add_between(AudioSample *sum, const Effect *effect, double place, double level) {
    const double whole = floor(place), t = place - whole,
                 weights[] = {t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2,
                              t * (t * (4 - 3 * t) + 1), t * t * (t - 1)};
    for (int i = 0; i < 4; i++) {
        double at = whole + i - 1;
        if (at < 0 || at >= (double)effect->samples.count)
            continue;
        float weight = (float)(level * effect->gain * weights[i] / 2);
        sum->left += weight * effect->samples.items[(size_t)at].left;
        sum->right += weight * effect->samples.items[(size_t)at].right;
    }
}

static bool skips(const Clip *before, const Clip *after) {
    return before->replay != after->replay ||
           fabs(clip_world_time(before, before->trimmed_seconds + before->length_seconds) -
                clip_world_time(after, after->trimmed_seconds)) > 1e-6;
}

static double level_at(const AudioMix *mix, const Clip *clip, double film_time) {
    const Clip *first = mix->timeline->clips.items, *last = first + mix->timeline->clips.count - 1;
    return (clip > first && skips(clip - 1, clip) ? ramp(film_time - clip->film_start, CUT_FADE)
                                                  : 1) *
           (clip < last && skips(clip, clip + 1) ? ramp(clip[1].film_start - film_time, CUT_FADE)
                                                 : 1);
}

// The last clip that starts at or before `film_time`, or else the first.
static const Clip *clip_at(const Timeline *timeline, double film_time) {
    size_t low = 0, high = timeline->clips.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (timeline->clips.items[middle].film_start <= film_time)
            low = middle;
        else
            high = middle;
    }
    return &timeline->clips.items[low];
}

static size_t beats_before(const TimedItems *beats, double world_time) {
    size_t low = 0, high = beats->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (beats->items[middle].at.seconds < world_time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void play_effects(const AudioMix *mix, int64_t first, AudioSample *samples) {
    const double from = (double)first / AUDIO_SAMPLE_RATE,
                 step = (double)STRIDE / AUDIO_SAMPLE_RATE, times[2] = {from, from + step};
    const Clip *clip = clip_at(mix->timeline, from + step / 2);
    const double world[2] = {clip_world_time(clip, clip_seconds(clip, times[0])),
                             clip_world_time(clip, clip_seconds(clip, times[1]))},
                 levels[2] = {level_at(mix, clip, times[0]), level_at(mix, clip, times[1])},
                 pace = ramp(fabs(world[1] - world[0]) / step, CRAWL);
    const TimedItems *beats =
        &mix->cues.items[mix->cues_of_clip[clip - mix->timeline->clips.items]].beats;
    const double earliest =
        fmin(world[0], world[1]) - (double)(mix->longest_effect + 3) / AUDIO_SAMPLE_RATE;
    for (size_t number = beats_before(beats, earliest); number < beats->count; number++) {
        const TimedItem *beat = &beats->items[number];
        const Effect *effect = &mix->effects.items[beat->list_index];
        const double places[2] = {(world[0] - beat->at.seconds) * AUDIO_SAMPLE_RATE,
                                  (world[1] - beat->at.seconds) * AUDIO_SAMPLE_RATE};
        if (fmax(places[0], places[1]) < -2)
            break;
        if (fmin(places[0], places[1]) > (double)effect->samples.count + 2)
            continue;
        for (int i = 0; i < STRIDE; i++) {
            double share = (double)i / STRIDE;
            add_between(&samples[i], effect, places[0] + (places[1] - places[0]) * share,
                        pace * (levels[0] + (levels[1] - levels[0]) * share));
        }
    }
}

static void add_sources(void *user, int64_t first, AudioSample *samples) {
    AudioMix *mix = user;
    if (first >= audio_first_sample_of_frame(mix->timeline->frame_count, mix->timeline->output.fps))
        return;
    if (mix->music)
        play_music(mix, first, samples, STRIDE);
    if (mix->effects.count)
        play_effects(mix, first, samples);
}

void audio_mix_read(void *self, int64_t first, AudioSample *samples, size_t count) {
    const AudioMix *mix = self;
    limiter_read(mix->limiter, first, samples, count);
}
