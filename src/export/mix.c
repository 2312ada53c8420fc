#include "export/mix.h"

enum { LONGEST_SOUND = 60 * SOUND_RATE, MOST_SOUND = 10 * LONGEST_SOUND };
enum { STRIDE = 48 }; // samples between those at which the world's time is worked out

static const double CUT_FADE = 0.004; // film seconds each side of a skip, or it would click
static const double CRAWL = 0.03;     // the speed below which a sound fades, as it is only a rumble

typedef struct {
    ARRAY(Sound) samples;
    double gain;
} Effect;

struct Mix {
    const Timeline *timeline;
    const SoundSettings *settings;
    SoundFile *music; // or NULL
    int64_t music_read;
    ARRAY(Effect) effects; // by item of the list
    Beats *beats;          // by clip
};

static double gain_of(double decibels) {
    return pow(10, decibels / 20);
}

bool mix_is_wanted(const Timeline *timeline) {
    const SoundSettings *settings = &timeline->clips.items->settings.sound;
    return settings->music || rt_list_size(settings->events);
}

static bool load_effect(Effect *effect, const char *path, Report *report) {
    SoundFile *file = sound_open(path, report);
    for (size_t read = file != NULL; read && effect->samples.count <= LONGEST_SOUND;
         effect->samples.count += read) {
        RESERVE(effect->samples, effect->samples.count + SOUND_RATE);
        read = sound_read(file, effect->samples.items + effect->samples.count, SOUND_RATE);
    }
    sound_close(file);
    return file && (effect->samples.count <= LONGEST_SOUND ||
                    rt_fail(report, "%s: an event's sound lasts at most a minute", path));
}

static bool load_effects(Mix *mix, Report *report) {
    size_t total = 0;
    for (size_t i = 0; i < rt_list_size(mix->settings->events); i++) {
        Beat beat = {0};
        rt_list_item(mix->settings->events, i, &beat);
        PUSH(mix->effects, (Effect){.gain = gain_of(beat.gain)});
        if (!(beat.file ? load_effect(&mix->effects.items[i], beat.file, report)
                        : rt_fail(report, "it needs a \"file\"")))
            return rt_fail_in(report, "sound.events[%zu]", i);
        if ((total += mix->effects.items[i].samples.count) > MOST_SOUND)
            return rt_fail(report, "sound.events: the files last at most ten minutes together");
    }
    return true;
}

Mix *mix_create(const Timeline *timeline, Report *report) {
    Mix *mix = rt_alloc(1, sizeof *mix);
    *mix = (Mix){timeline, &timeline->clips.items->settings.sound,
                 .beats = rt_alloc(timeline->clips.count, sizeof(Beats))};
    bool valid =
        load_effects(mix, report) &&
        (!mix->settings->music || (mix->music = sound_open(mix->settings->music, report)) ||
         rt_fail_in(report, "sound.music"));
    for (size_t i = 0; valid && i < timeline->clips.count; i++) {
        const Clip *clip = &timeline->clips.items[i];
        valid = events_beats(&clip->reel->events, mix->settings->events,
                             (BeatRules){"sound.events", clip_borrows(clip, "sound")},
                             &mix->beats[i], report);
    }
    if (valid)
        return mix;
    mix_destroy(mix);
    return NULL;
}

void mix_destroy(Mix *mix) {
    if (!mix)
        return;
    sound_close(mix->music);
    EACH (effect, mix->effects)
        free(effect->samples.items);
    for (size_t i = 0; i < mix->timeline->clips.count; i++)
        free(mix->beats[i].items);
    free(mix->effects.items);
    free(mix->beats);
    free(mix);
}

static double ramp(double seconds, double length) {
    return length > 0 ? clamp(seconds / length, 0, 1) : 1;
}

static void play_music(Mix *mix, int64_t first, Sound *samples, size_t count) {
    const SoundSettings *settings = mix->settings;
    const int64_t start = first + llround(settings->offset * SOUND_RATE);
    const size_t silent = (size_t)clamp((double)-start, 0, (double)count);
    // It is decoded from its start, since seeking in some formats is only roughly right.
    for (size_t read = 1; read && mix->music_read < start; mix->music_read += (int64_t)read) {
        Sound skipped[1024];
        read =
            sound_read(mix->music, skipped, (size_t)fmin(1024, (double)(start - mix->music_read)));
    }
    mix->music_read += (int64_t)sound_read(mix->music, samples + silent, count - silent);
    const double end = timeline_film_time(mix->timeline, mix->timeline->frame_count),
                 gain = gain_of(settings->gain);
    for (size_t i = silent; i < count; i++) {
        double time = (double)(first + (int64_t)i) / SOUND_RATE;
        float level = (float)(gain * ramp(time + fmin(settings->offset, 0), settings->fade_in) *
                              ramp(end - time, settings->fade_out));
        samples[i] = (Sound){samples[i].left * level, samples[i].right * level};
    }
}

// A Catmull-Rom curve through the samples.
static void add_between(Sound *sum, const Effect *effect, double place, double level) {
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
    return before->reel != after->reel ||
           fabs(clip_world_time(before, before->skipped + before->length) -
                clip_world_time(after, after->skipped)) > 1e-6;
}

static double level_at(const Mix *mix, const Clip *clip, double film_time) {
    const Clip *first = mix->timeline->clips.items, *last = first + mix->timeline->clips.count - 1;
    return (clip > first && skips(clip - 1, clip) ? ramp(film_time - clip->film_start, CUT_FADE)
                                                  : 1) *
           (clip < last && skips(clip, clip + 1) ? ramp(clip[1].film_start - film_time, CUT_FADE)
                                                 : 1);
}

// One stride of the film, of which only those of its samples from `first` to `end` are wanted.
static void play_stride(const Mix *mix, int64_t stride, int64_t first, int64_t end,
                        Sound *samples) {
    const Clip *clip = mix->timeline->clips.items;
    const double from = (double)(stride * STRIDE) / SOUND_RATE, step = (double)STRIDE / SOUND_RATE,
                 times[2] = {from, from + step};
    while (clip + 1 < mix->timeline->clips.items + mix->timeline->clips.count &&
           clip[1].film_start <= from + step / 2)
        clip++;
    const double world[2] = {clip_world_time(clip, clip_seconds(clip, times[0])),
                             clip_world_time(clip, clip_seconds(clip, times[1]))},
                 levels[2] = {level_at(mix, clip, times[0]), level_at(mix, clip, times[1])},
                 pace = ramp(fabs(world[1] - world[0]) / step, CRAWL);
    EACH (beat, mix->beats[clip - mix->timeline->clips.items]) {
        const Effect *effect = &mix->effects.items[beat->item];
        const double places[2] = {(world[0] - beat->at.seconds) * SOUND_RATE,
                                  (world[1] - beat->at.seconds) * SOUND_RATE};
        if (fmax(places[0], places[1]) < -2)
            break;
        if (fmin(places[0], places[1]) > (double)effect->samples.count + 2)
            continue;
        for (int64_t i = stride * STRIDE < first ? first : stride * STRIDE;
             i < end && i < (stride + 1) * STRIDE; i++) {
            double share = (double)(i - stride * STRIDE) / STRIDE;
            add_between(&samples[i - first], effect, places[0] + (places[1] - places[0]) * share,
                        pace * (levels[0] + (levels[1] - levels[0]) * share));
        }
    }
}

void mix_play(void *self, int64_t first, Sound *samples, size_t count) {
    Mix *mix = self;
    const int64_t end = first + (int64_t)count;
    if (mix->music)
        play_music(mix, first, samples, count);
    for (int64_t stride = first / STRIDE; mix->effects.count && stride * STRIDE < end; stride++)
        play_stride(mix, stride, first, end, samples);
}
