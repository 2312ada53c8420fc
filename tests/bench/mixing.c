// Times the mixer on one core, with a hundred loops that circle the camera among walls. Each has a
// pitch of its own that changes on every tick.
// Usage: mixing SCRATCH.take
#include <retake/record.h>

#include "audio/mix.h"
#include "bench_support.h"
#include "dsp/synthesizer.h"

enum { SOURCE_COUNT = 100, WALL_COUNT = 6, FILM_SECONDS = 30, TICK_RATE = 60, RUN_COUNT = 5 };

static Vec3 on_circle(double radius, double angle) {
    return (Vec3){radius * cos(angle), 1, radius * sin(angle)};
}

static bool record(const char *path) {
    RetakeRecorder *recorder = retake_open(&(RetakeRecording){.path = path});
    size_t size;
    uint8_t *file =
        synthesize_wav(&(SynthPatch){.seconds = 2,
                                     .is_loop = true,
                                     .layers = {{WAVEFORM_SAW, 1, 110, .cutoff_hertz = 3000}}},
                       &size);
    retake_declare_asset(recorder, "engine.wav", file, size);
    free(file);
    for (int i = 0; i < WALL_COUNT; i++) {
        const RetakeEntity wall = {.name = "wall", .shape = RETAKE_SHAPE_BOX, .size = {7, 8, 7}};
        retake_record_pose(recorder, retake_declare_entity(recorder, &wall), on_circle(20, i),
                           QUAT_IDENTITY);
    }
    RetakeId cars[SOURCE_COUNT];
    for (int i = 0; i < SOURCE_COUNT; i++)
        cars[i] = retake_declare_entity(recorder,
                                        &(RetakeEntity){.name = "car", .shape = RETAKE_SHAPE_BOX});
    for (int tick = 0; tick <= FILM_SECONDS * TICK_RATE; tick++) {
        const double time = (double)tick / TICK_RATE;
        retake_tick(recorder, time);
        retake_record_camera(recorder, NULL, (RetakeView){on_circle(8, time), QUAT_IDENTITY, 60},
                             0);
        for (int i = 0; i < SOURCE_COUNT; i++) {
            char name[16];
            snprintf(name, sizeof name, "%d", i);
            retake_record_pose(recorder, cars[i],
                               on_circle(10 + i / 2.0, i + time * (0.3 + i / 200.0)),
                               QUAT_IDENTITY);
            retake_record_loop(recorder, name,
                               &(RetakeSound){.file = "engine.wav", .entity = cars[i]}, 0.2,
                               1.2 + 0.5 * sin(time + i));
        }
    }
    return retake_close(recorder, NULL, 0) == RETAKE_OK;
}

// Only the open replay, with its decoded sounds, is kept from one run to the next.
static bool time_mix(ReplayCache *replays, const Shot *shot, double *seconds, Report *report) {
    PreparedShot prepared;
    if (!prepared_shot_init(&prepared, replays, shot, report))
        return false;
    const double start = os_steady_seconds();
    AudioMix *mix = audio_mix_create(&prepared, STEM_BOTH, report);
    static AudioSample samples[AUDIO_SAMPLE_RATE];
    for (int64_t second = 0; mix && second < FILM_SECONDS; second++)
        audio_mix_read(mix, second * AUDIO_SAMPLE_RATE, samples, AUDIO_SAMPLE_RATE);
    *seconds = os_steady_seconds() - start;
    const bool is_mixed = mix != NULL;
    audio_mix_destroy(mix);
    prepared_shot_free(&prepared);
    return is_mixed;
}

int main(int count, char **arguments) {
    if (count != 2 || !record(arguments[1]))
        return 2;
    Report report = {0};
    ReplayCache replays = {.report = &report};
    Shot *shot = shot_create();
    bool ok = bench_open_replay(&replays, shot, arguments[1], arguments + 2);
    double seconds[RUN_COUNT];
    for (int run = 0; ok && run < RUN_COUNT; run++)
        ok = time_mix(&replays, shot, &seconds[run], &report);
    const double first_seconds = ok ? seconds[0] : 0;
    if (ok)
        printf("%d sources: %.1f times real time; the first run, which also loads them, %.1f\n",
               SOURCE_COUNT, FILM_SECONDS / median(seconds, RUN_COUNT),
               FILM_SECONDS / first_seconds);
    else
        fprintf(stderr, "%s\n", report.message);
    shot_destroy(shot);
    replay_cache_free(&replays);
    return !ok;
}
