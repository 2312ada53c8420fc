// Places a film's music in time, and fades it.
#include "audio/music_track.h"

#include "audio/gain.h"

static void release_file(void *file) {
    music_file_destroy(*(MusicFile **)file);
}

static int64_t offset_samples(const SoundSettings *settings) {
    return llround(settings->offset_seconds * AUDIO_SAMPLE_RATE);
}

bool music_track_init(MusicTrack *music, const Timeline *timeline, Report *report) {
    const SoundSettings *settings = timeline_sound(timeline);
    const CachedResultType type = {.size = sizeof(MusicFile *), .release = release_file};
    MusicFile **file =
        result_cache_lookup_file(timeline->file_cache, "music", settings->music_path, type);
    if (!*file)
        *file = music_file_open(settings->music_path, report);
    *music = (MusicTrack){.settings = settings,
                          .file = *file,
                          .film_seconds = timeline_film_time(timeline, timeline->frame_count)};
    if (!*file)
        return rt_fail_in(report, "sound.music");
    if (!music_file_reaches(*file, offset_samples(settings)))
        rt_warn(report, "sound.offset: %s ends before %g s, so none of it is heard",
                settings->music_path, settings->offset_seconds);
    return true;
}

void music_track_add_block(const MusicTrack *music, int64_t block, double start_gain,
                           double end_gain, AudioSample samples[MIX_BLOCK_SAMPLES]) {
    const SoundSettings *settings = music->settings;
    AudioSample decoded[MIX_BLOCK_SAMPLES];
    music_file_read(music->file, block * MIX_BLOCK_SAMPLES + offset_samples(settings), decoded,
                    MIX_BLOCK_SAMPLES);
    const double base_gain = gain_from_decibels(settings->gain_db);
    for (int i = 0; i < MIX_BLOCK_SAMPLES; i++) {
        const double film_time = sample_film_time(block, i);
        // With a negative offset, the music comes in after the film has started.
        const double seconds_played = film_time + fmin(settings->offset_seconds, 0);
        const double fade_in = fade_gain(seconds_played, settings->fade_in_seconds);
        const double fade_out =
            fade_gain(music->film_seconds - film_time, settings->fade_out_seconds);
        const double duck_gain = start_gain + (end_gain - start_gain) * i / MIX_BLOCK_SAMPLES;
        const float gain = (float)(base_gain * fade_in * fade_out * duck_gain);
        samples[i].left += decoded[i].left * gain;
        samples[i].right += decoded[i].right * gain;
    }
}
