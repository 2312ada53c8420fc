// Sums a film's sources of sound, block by block, and passes the sum through the limiter.
#include "audio/mix.h"

#include "audio/event_sounds.h"
#include "audio/limiter.h"
#include "audio/music.h"

struct AudioMix {
    int64_t sample_count; // of the whole film
    MusicTrack *music;    // or NULL
    EventSounds *event_sounds;
    Limiter *limiter;
};

// Only a shot's top level may have the section `sound`, so every clip has the same.
static const SoundSettings *sound_settings(const Timeline *timeline) {
    return &timeline->clips.items[0].settings.sound;
}

bool audio_mix_has_sources(const Timeline *timeline) {
    const SoundSettings *settings = sound_settings(timeline);
    return settings->music_path || setting_list_count(settings->events) > 0;
}

// The limiter's source.
static void mix_block(void *user, int64_t first_sample, AudioSample samples[AUDIO_BLOCK_SAMPLES]) {
    AudioMix *mix = user;
    if (first_sample >= mix->sample_count)
        return;
    if (mix->music)
        music_track_add_block(mix->music, first_sample, samples);
    event_sounds_add_block(mix->event_sounds, first_sample, samples);
}

static bool open_sources(AudioMix *mix, const Timeline *timeline, Report *report) {
    const SoundSettings *settings = sound_settings(timeline);
    mix->event_sounds = event_sounds_load(timeline, settings->events, report);
    if (!mix->event_sounds)
        return false;
    if (!settings->music_path)
        return true;
    const double film_seconds = timeline_film_time(timeline, timeline->frame_count);
    mix->music = music_track_open(settings, film_seconds, report);
    if (!mix->music)
        return rt_fail_in(report, "sound.music");
    return true;
}

AudioMix *audio_mix_create(const Timeline *timeline, Report *report) {
    AudioMix *mix = rt_alloc(1, sizeof *mix);
    mix->sample_count = audio_first_sample_of_frame(timeline->frame_count, timeline->output.fps);
    mix->limiter = limiter_create(mix_block, mix);
    if (!open_sources(mix, timeline, report)) {
        audio_mix_destroy(mix);
        return NULL;
    }
    return mix;
}

void audio_mix_destroy(AudioMix *mix) {
    if (!mix)
        return;
    limiter_destroy(mix->limiter);
    music_track_destroy(mix->music);
    event_sounds_destroy(mix->event_sounds);
    free(mix);
}

void audio_mix_read(AudioMix *mix, int64_t first_sample, AudioSample *samples, size_t count) {
    limiter_read(mix->limiter, first_sample, samples, count);
}
