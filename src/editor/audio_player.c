// Keeps the audio device's queue filled from the mixer.
#include "editor/audio_player.h"

// The queue outlasts a slow frame of the window, and an edit is heard after at most this long.
enum { QUEUED_SAMPLES = AUDIO_SAMPLE_RATE / 4 };
// Faster than normal, grains of this length are played at their own pitch, and the rest is skipped.
enum { GRAIN_SAMPLES = 2048, SCRUB_SAMPLES = 2 * GRAIN_SAMPLES, FADE_SAMPLES = 240 };
static const double MAX_AUDIBLE_RATE = 4;
// A playhead that is further than this from the stream has been moved.
static const double SEEK_THRESHOLD_SECONDS = 1e-3;

// The device takes a buffer at a time, so within that margin the clock runs on real time.
double audio_player_advance_clock(AudioPlayer *player, double elapsed_seconds) {
    if (player->rate == 0)
        return elapsed_seconds;
    const double taken_count =
        (double)player->enqueued_count - (double)player->output.queued_count(player->output.user);
    const double earliest = (taken_count - 2 * AUDIO_DEVICE_BUFFER_SAMPLES) / AUDIO_SAMPLE_RATE;
    const double clock_seconds =
        clamp(player->clock_seconds + elapsed_seconds, earliest, taken_count / AUDIO_SAMPLE_RATE);
    const double step_seconds = fmax(clock_seconds - player->clock_seconds, 0);
    player->clock_seconds += step_seconds;
    return step_seconds;
}

static void stop_stream(AudioPlayer *player) {
    if (player->is_open)
        player->output.clear(player->output.user);
    player->rate = 0;
}

// Anything before the film's start is silent.
static void read_samples(AudioMix *mix, int64_t first_sample, AudioSample *samples, int64_t count) {
    const int64_t skipped_count = MIN(MAX(-first_sample, 0), count);
    for (int64_t i = 0; i < skipped_count; i++)
        samples[i] = (AudioSample){0};
    if (skipped_count < count)
        audio_mix_read(mix, first_sample + skipped_count, samples + skipped_count,
                       (size_t)(count - skipped_count));
}

static void fade_ends(AudioSample *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float gain = fminf((float)MIN(i, count - 1 - i) / FADE_SAMPLES, 1);
        samples[i] = (AudioSample){gain * samples[i].left, gain * samples[i].right};
    }
}

static void reverse(AudioSample *samples, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const AudioSample first = samples[i];
        samples[i] = samples[count - 1 - i];
        samples[count - 1 - i] = first;
    }
}

static void enqueue_grain(AudioPlayer *player) {
    AudioSample samples[GRAIN_SAMPLES];
    const int64_t position = llround(player->start_film_time * AUDIO_SAMPLE_RATE +
                                     player->rate * (double)player->enqueued_count);
    read_samples(player->mix, player->rate > 0 ? position : position - GRAIN_SAMPLES, samples,
                 GRAIN_SAMPLES);
    if (player->rate < 0)
        reverse(samples, GRAIN_SAMPLES);
    if (fabs(player->rate) != 1)
        fade_ends(samples, GRAIN_SAMPLES);
    player->output.enqueue(player->output.user, samples, GRAIN_SAMPLES);
    player->enqueued_count += GRAIN_SAMPLES;
}

static void stream(AudioPlayer *player, double film_time, double rate) {
    const double stream_time = player->start_film_time + player->rate * player->clock_seconds;
    if (rate != player->rate || fabs(stream_time - film_time) > SEEK_THRESHOLD_SECONDS) {
        stop_stream(player);
        player->rate = rate;
        player->start_film_time = film_time;
        player->enqueued_count = 0;
        player->clock_seconds = 0;
    }
    for (size_t count = player->output.queued_count(player->output.user); count < QUEUED_SAMPLES;
         count += GRAIN_SAMPLES)
        enqueue_grain(player);
}

// A scrub's snippet that is still playing is not cut off, which would click.
static void scrub(AudioPlayer *player, double film_time) {
    if (player->output.queued_count(player->output.user) > AUDIO_DEVICE_BUFFER_SAMPLES)
        return;
    AudioSample samples[SCRUB_SAMPLES];
    read_samples(player->mix, llround(film_time * AUDIO_SAMPLE_RATE), samples, SCRUB_SAMPLES);
    fade_ends(samples, SCRUB_SAMPLES);
    player->output.enqueue(player->output.user, samples, SCRUB_SAMPLES);
}

static bool open_device(AudioPlayer *player, Report *report) {
    if (player->is_open)
        return true;
    player->is_open = player->output.open(player->output.user, report);
    player->is_unavailable = !player->is_open;
    if (player->is_unavailable)
        rt_warn(report,
                "there is no audio device, so the editor is silent (%s). Exports still have sound",
                report->message);
    return player->is_open;
}

static bool prepare_mix(AudioPlayer *player, const ShotSnapshot *snapshot, Report *report) {
    if (player->mix_revision == snapshot->revision)
        return true;
    audio_mix_destroy(player->mix);
    player->mix = NULL;
    player->mix_revision = snapshot->revision;
    if (!audio_mix_has_sources(&snapshot->prepared_shot.timeline) || !open_device(player, report))
        return true;
    player->mix = audio_mix_create(&snapshot->prepared_shot, STEM_BOTH, report);
    return player->mix != NULL;
}

bool audio_player_follow(AudioPlayer *player, const ShotSnapshot *snapshot,
                         const Playhead *playhead, Report *report) {
    const double film_time = playhead_running_time(playhead, &snapshot->prepared_shot.timeline);
    const bool is_playing = playhead->rate != 0;
    const bool is_scrubbing = !is_playing && player->rate == 0 &&
                              film_time != player->last_film_time &&
                              snapshot->revision == player->last_revision;
    player->last_film_time = film_time;
    player->last_revision = snapshot->revision;
    const bool wants_sound = (is_playing || is_scrubbing) && player->output.open &&
                             !player->is_unavailable && !player->is_muted &&
                             fabs(playhead->rate) <= MAX_AUDIBLE_RATE;
    const bool is_prepared = !wants_sound || prepare_mix(player, snapshot, report);
    if (!wants_sound || !player->mix) {
        if (player->rate != 0)
            stop_stream(player);
    } else if (is_playing) {
        stream(player, film_time, playhead->rate);
    } else {
        scrub(player, film_time);
    }
    return is_prepared;
}

void audio_player_reset(AudioPlayer *player) {
    if (player->rate != 0)
        stop_stream(player);
    audio_mix_destroy(player->mix);
    player->mix = NULL;
    player->mix_revision = 0;
}
