// Streams a film's music from its file.
#include "audio/music.h"

#include "audio/gain.h"
#include "media/audio_decoder.h"

enum { SKIP_BUFFER_SAMPLES = 1024 };

struct MusicTrack {
    const SoundSettings *settings;
    double film_seconds;
    AudioDecoder *decoder;
    int64_t decoded_count; // of the file's samples
};

MusicTrack *music_track_open(const SoundSettings *settings, double film_seconds, Report *report) {
    AudioDecoder *decoder = audio_decoder_open(settings->music_path, report);
    if (!decoder)
        return NULL;
    MusicTrack *music = rt_alloc(1, sizeof *music);
    *music = (MusicTrack){.settings = settings, .film_seconds = film_seconds, .decoder = decoder};
    return music;
}

void music_track_destroy(MusicTrack *music) {
    if (!music)
        return;
    audio_decoder_destroy(music->decoder);
    free(music);
}

// Returns how many samples there were.
static size_t decode(MusicTrack *music, AudioSample *samples, size_t count) {
    const size_t decoded_count = audio_decoder_read(music->decoder, samples, count);
    music->decoded_count += (int64_t)decoded_count;
    return decoded_count;
}

// Decodes and discards, since seeking is only approximate in some formats.
static void skip_to(MusicTrack *music, int64_t file_sample) {
    AudioSample discarded[SKIP_BUFFER_SAMPLES];
    while (music->decoded_count < file_sample) {
        const size_t count = (size_t)MIN(SKIP_BUFFER_SAMPLES, file_sample - music->decoded_count);
        if (decode(music, discarded, count) == 0)
            return;
    }
}

void music_track_add_block(MusicTrack *music, int64_t first_sample,
                           AudioSample samples[AUDIO_BLOCK_SAMPLES]) {
    const SoundSettings *settings = music->settings;
    const int64_t first_file_sample =
        first_sample + llround(settings->offset_seconds * AUDIO_SAMPLE_RATE);
    // With a negative offset, the music comes in after the film has started.
    const size_t silent_count = (size_t)clamp((double)-first_file_sample, 0, AUDIO_BLOCK_SAMPLES);
    skip_to(music, first_file_sample);
    AudioSample decoded[AUDIO_BLOCK_SAMPLES] = {0};
    decode(music, decoded + silent_count, AUDIO_BLOCK_SAMPLES - silent_count);
    const double base_gain = gain_from_decibels(settings->gain_db);
    for (size_t i = silent_count; i < AUDIO_BLOCK_SAMPLES; i++) {
        const double film_time = (double)(first_sample + (int64_t)i) / AUDIO_SAMPLE_RATE;
        const double seconds_played = film_time + fmin(settings->offset_seconds, 0);
        const double fade_in = fade_gain(seconds_played, settings->fade_in_seconds);
        const double fade_out =
            fade_gain(music->film_seconds - film_time, settings->fade_out_seconds);
        const float gain = (float)(base_gain * fade_in * fade_out);
        samples[i].left += decoded[i].left * gain;
        samples[i].right += decoded[i].right * gain;
    }
}
