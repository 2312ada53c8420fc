#include "sounds.h"

void write_wav(const char *path, const float *samples, size_t count) {
    Bytes file = {0};
    rt_bytes_put(&file, "RIFF", 4);
    rt_bytes_put_uint(&file, 36 + 2 * count, 4);
    rt_bytes_put(&file, "WAVEfmt \x10\0\0\0\1\0\1\0\x80\xbb\0\0\0\x77\1\0\2\0\x10\0data", 32);
    rt_bytes_put_uint(&file, 2 * count, 4);
    for (size_t i = 0; i < count; i++)
        rt_bytes_put_uint(&file, (uint64_t)lround(32767 * clamp(samples[i], -1, 1)), 2);
    CHECK(output_write_file(path, file.items, file.count, &test_report));
    rt_bytes_free(&file);
}

void write_tone(const char *path, double hertz, double seconds) {
    const size_t count = (size_t)lround(seconds * AUDIO_SAMPLE_RATE);
    float *samples = rt_alloc(count, sizeof *samples);
    for (size_t i = 0; i < count; i++)
        samples[i] = (float)(0.5 * sin(2 * PI * hertz * (double)i / AUDIO_SAMPLE_RATE));
    write_wav(path, samples, count);
    free(samples);
}

typedef struct {
    float *samples;
    size_t count;
    uint32_t random;
} Track;

static double next_noise(Track *track) {
    track->random = track->random * 1664525 + 1013904223;
    return track->random / 2147483648.0 - 1;
}

// A tone with three partials that may fall in pitch, mixed with noise that may be high-passed.
typedef struct {
    double hertz, drop_hertz, overtones;
    double noise, hiss;
    double decay_seconds;
} Instrument;

static const Instrument kick = {.hertz = 50, .drop_hertz = 90, .decay_seconds = 0.07};
static const Instrument snare = {.hertz = 190, .noise = 1.2, .decay_seconds = 0.04};
static const Instrument hi_hat = {.hiss = 1, .decay_seconds = 0.015};

static void play(Track *track, double time, Instrument instrument, double gain) {
    const size_t first = (size_t)lround(time * AUDIO_SAMPLE_RATE);
    const size_t length = (size_t)(5 * instrument.decay_seconds * AUDIO_SAMPLE_RATE);
    gain *= 1 + 0.15 * next_noise(track);
    double angle = 0, previous_noise = 0, drop = instrument.drop_hertz;
    for (size_t i = 0; i < length && first + i < track->count; i++) {
        angle += 2 * PI * (instrument.hertz + drop) / AUDIO_SAMPLE_RATE;
        drop *= 0.999;
        const double noise = next_noise(track);
        const double sine = sin(angle);
        const double tone =
            sine + instrument.overtones * (4 * sine * sine * sine + 2 * sine * sine - 3 * sine - 1);
        gain *= 1 - 1 / (instrument.decay_seconds * AUDIO_SAMPLE_RATE);
        track->samples[first + i] +=
            (float)(gain * fmin((double)i / 48, 1) *
                    (tone + instrument.noise * noise + instrument.hiss * (noise - previous_noise)));
        previous_noise = noise;
    }
}

static void play_note(Track *track, double time, int semitone, double gain) {
    play(track, time,
         (Instrument){.hertz = 55 * exp2(semitone / 12.0), .overtones = 0.4, .decay_seconds = 0.12},
         gain);
}

static void play_beat(Track *track, MusicStyle style, size_t beat, double time,
                      double off_beat_time) {
    static const int roots[] = {0, 8, 3, 10}, tune[] = {0, 7, 12, 7, 3, 10, 15};
    const int root = roots[beat / 4 % 4];
    if (style == STYLE_CLICKS) {
        play(track, time, (Instrument){.hertz = beat % 4 ? 1000 : 1500, .decay_seconds = 0.01},
             beat % 4 ? 0.4 : 0.7);
    } else if (style == STYLE_PIANO) {
        play_note(track, time, root + (beat % 2 ? 19 : 12), 0.16);
        for (int note = 0; note < 3; note++)
            play_note(track, time, root + 24 + tune[note], 0.07);
        play_note(track, off_beat_time, root + 36 + tune[beat % 7], 0.07);
    } else {
        if (style == STYLE_DANCE || beat % 2 == 0)
            play(track, time, kick, 0.45);
        if (beat % 2)
            play(track, time, snare, 0.16);
        play(track, time, hi_hat, 0.04);
        play(track, off_beat_time, hi_hat, style == STYLE_DANCE ? 0.08 : 0.04);
        play_note(track, style == STYLE_DANCE ? off_beat_time : time, root, 0.1);
        play_note(track, beat % 3 ? time : off_beat_time, root + 36 + tune[beat % 7], 0.05);
    }
}

size_t write_music(const char *path, MusicPiece piece, double beats[MAX_PIECE_BEATS]) {
    Track track = {.count = (size_t)(piece.seconds * AUDIO_SAMPLE_RATE),
                   .random = (uint32_t)piece.bpm};
    track.samples = rt_alloc(track.count, sizeof *track.samples);
    size_t count = 0;
    double time = piece.first_beat_seconds;
    while (time < piece.seconds - 0.1) {
        const double period =
            60 / (piece.later_bpm > 0 && time > piece.seconds / 2 ? piece.later_bpm : piece.bpm);
        CHECK(count < MAX_PIECE_BEATS);
        play_beat(&track, piece.style, count, time,
                  time + period * (piece.is_swung ? 2.0 / 3 : 0.5));
        beats[count++] = time;
        time += period;
    }
    write_wav(path, track.samples, track.count);
    free(track.samples);
    return count;
}
