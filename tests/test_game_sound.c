// A recording's sounds, as the film's camera hears them.
#include <retake/record.h>

#include "audio/mix.h"
#include "os/file.h"
#include "sounds.h"
#include "views.h"

// The camera is at the origin and looks along -Z, so +X is on its right.
#define STILL_CAMERA "{'t':0,'camera':'game'}\n{'t':10,'camera':'game'}\n"

typedef struct {
    AudioSample *samples;
    size_t count;
} Mixed;

static Mixed mix_stem(const char *replay, const char *shot_json, Stem stem) {
    static Mixed mixed; // valid until the next call
    ShotFixture fixture;
    fixture_open(&fixture, replay, shot_json);
    AudioMix *mix = audio_mix_create(&fixture.prepared, stem, &test_report);
    CHECK(mix);
    free(mixed.samples);
    mixed.count = (size_t)frame_count(&fixture) * AUDIO_SAMPLE_RATE / 30;
    mixed.samples = rt_alloc(mixed.count, sizeof *mixed.samples);
    audio_mix_read(mix, 0, mixed.samples, mixed.count);
    audio_mix_destroy(mix);
    fixture_free(&fixture);
    return mixed;
}

static Mixed mix_log(const char *shot_json) {
    return mix_stem("a.jsonl", shot_json, STEM_BOTH);
}

static size_t sample_index(Mixed mixed, double time) {
    CHECK(time * AUDIO_SAMPLE_RATE <= (double)mixed.count);
    return (size_t)(time * AUDIO_SAMPLE_RATE);
}

// From the times at which the left channel rises through zero.
static double hertz_between(Mixed mixed, double from, double to) {
    double first = NAN, last = NAN;
    int count = 0;
    for (size_t i = sample_index(mixed, from) + 1; i < sample_index(mixed, to); i++) {
        const double before = mixed.samples[i - 1].left, after = mixed.samples[i].left;
        if (before < 0 && after >= 0) {
            last = (double)i - after / (after - before);
            first = count++ ? first : last;
        }
    }
    return (count - 1) * AUDIO_SAMPLE_RATE / (last - first);
}

// That of a sine wave with the same power, in the left channel as x and in the right as y.
static Vec3 amplitudes_between(Mixed mixed, double from, double to) {
    Vec3 power = {0};
    for (size_t i = sample_index(mixed, from); i < sample_index(mixed, to); i++) {
        power.x += mixed.samples[i].left * mixed.samples[i].left;
        power.y += mixed.samples[i].right * mixed.samples[i].right;
    }
    const double scale = 2 / ((to - from) * AUDIO_SAMPLE_RATE);
    return (Vec3){sqrt(scale * power.x), sqrt(scale * power.y), 0};
}

// Of the part of the left channel that has this frequency.
static double amplitude_of(Mixed mixed, double hertz, double from, double to) {
    double real = 0, imaginary = 0;
    for (size_t i = sample_index(mixed, from); i < sample_index(mixed, to); i++) {
        real += mixed.samples[i].left * cos(2 * PI * hertz * (double)i / AUDIO_SAMPLE_RATE);
        imaginary += mixed.samples[i].left * sin(2 * PI * hertz * (double)i / AUDIO_SAMPLE_RATE);
    }
    return 2 * hypot(real, imaginary) / ((to - from) * AUDIO_SAMPLE_RATE);
}

static double largest_step(Mixed mixed) {
    double step = 0;
    for (size_t i = 1; i < mixed.count; i++)
        step = fmax(step, fabsf(mixed.samples[i].left - mixed.samples[i - 1].left));
    return step;
}

static Vec3 passing_at_60(double time) {
    return (Vec3){60 * (time - 5), 0, -1};
}

TEST(a_passing_source_has_the_pitch_that_theory_gives) {
    write_tone("tone.wav", 1000, 1);
    start_log("", STILL_CAMERA "{'entity':'car','shape':'box'}\n{'t':0,'loop':'horn','sound':'tone."
                               "wav','entity':'car','distance':50}\n");
    add_motion("car", 10, passing_at_60);
    Mixed mixed = mix_log("{}");
    CHECK_NEAR(hertz_between(mixed, 2, 3), 1000 * 343 / (343.0 - 60), 0.1);
    CHECK_NEAR(hertz_between(mixed, 7, 8), 1000 * 343 / (343.0 + 60), 0.1);
    CHECK(amplitudes_between(mixed, 2, 3).x > 3 * amplitudes_between(mixed, 2, 3).y);
    CHECK(amplitudes_between(mixed, 7, 8).y > 3 * amplitudes_between(mixed, 7, 8).x);
    CHECK_NEAR(hertz_between(mix_log("{'to':3,'speed':0.25}"), 8, 10), 250 * 343 / (343.0 - 60),
               0.1);
    CHECK_NEAR(hertz_between(mix_log("{'camera':{'type':'follow'}}"), 2, 8), 1000, 0.1);
}

TEST(a_moving_listener_has_the_pitch_that_theory_gives) {
    write_tone("tone.wav", 1000, 1);
    start_log("",
              "{'t':0,'camera':'game','pos':[-200,0,0]}\n{'t':10,'camera':'game','pos':[200,0,0]}\n"
              "{'t':0,'loop':'bell','sound':'tone.wav','pos':[0,0,-1],'distance':50}\n");
    const Mixed mixed = mix_log("{}");
    CHECK_NEAR(hertz_between(mixed, 1, 3), 1000 * (343.0 + 40) / 343, 0.1);
    CHECK_NEAR(hertz_between(mixed, 7, 9), 1000 * (343.0 - 40) / 343, 0.1);
}

TEST(gain_falls_with_distance_and_a_far_one_shot_starts_with_its_picture) {
    write_tone("tone.wav", 500, 0.5);
    start_log("", STILL_CAMERA
              "{'t':1,'sound':'tone.wav','pos':[0,0,-3]}\n"
              "{'t':2,'sound':'tone.wav','pos':[0,0,-20]}\n"
              "{'t':3,'sound':'tone.wav','pos':[0,0,-686],'distance':343,'gain':0.5,'pitch':2}\n"
              "{'t':4,'sound':'tone.wav','pos':[0,0,-20],'max_distance':19}\n"
              "{'t':0.2,'sound':'tone.wav'}\n");
    Mixed mixed = mix_log("{}");
    CHECK_VEC(amplitudes_between(mixed, 0.2, 0.7), 0.5, 0.5, 0, 1e-3);
    CHECK_VEC(amplitudes_between(mixed, 1, 1.5), 0.5, 0.5, 0, 1e-3);
    CHECK_VEC(amplitudes_between(mixed, 2, 2.5), 0.125, 0.125, 0, 1e-3);
    CHECK_NEAR(amplitude_of(mixed, 1000, 3, 3.25), 0.125, 1e-3);
    CHECK(amplitudes_between(mixed, 3.26, 10).x == 0);
    mixed = mix_log("{'volume':-6.0206,'sound':{'game_gain':-6.0206}}");
    CHECK_NEAR(amplitudes_between(mixed, 1, 1.5).x, 0.125, 1e-3);
    CHECK(amplitudes_between(mix_log("{'sound':{'game':false}}"), 0, 10).x == 0);
}

TEST(a_wall_takes_away_the_high_frequencies) {
    write_tone("low.wav", 200, 1);
    write_tone("high.wav", 4000, 1);
    start_log("", STILL_CAMERA
              "{'entity':'wall','shape':'box','size':[30,30,1]}\n"
              "{'t':0,'entity':'wall','pos':[0,0,-5]}\n"
              "{'t':0,'loop':'a','sound':'low.wav','pos':[0,0,-10]}\n{'t':0,'loop':'b','sound':'"
              "high.wav','pos':[0,0,-10]}\n"
              "{'t':5,'loop':'a','pos':[0,0,10]}\n{'t':5,'loop':'b','pos':[0,0,10]}\n");
    const Mixed mixed = mix_log("{}");
    CHECK_NEAR(amplitude_of(mixed, 200, 6, 7), 0.25, 1e-3);
    CHECK_NEAR(amplitude_of(mixed, 4000, 6, 7), 0.25, 1e-3);
    CHECK_NEAR(amplitude_of(mixed, 200, 1, 2), 0.14, 0.01);
    CHECK(amplitude_of(mixed, 4000, 1, 2) < 1e-3);
}

TEST(a_loop_changes_stops_and_goes_with_its_entity_without_a_click) {
    write_tone("tone.wav", 100, 0.1);
    start_log(
        "", STILL_CAMERA
        "{'entity':'car','shape':'box'}\n{'t':0,'entity':'car','pos':[0,0,-2]}\n"
        "{'t':1.0025,'loop':'engine','sound':'tone.wav','entity':'car'}\n"
        "{'t':2,'loop':'engine','pitch':1.5,'gain':0.5}\n"
        "{'t':3.5,'entity':'car','pos':[0,0,-4.2],'teleport':true}\n"
        "{'t':4,'entity':'car','gone':true}\n{'t':5,'entity':'car'}\n"
        "{'t':6.001,'loop':'engine','gone':true}\n{'t':7,'loop':'engine','sound':'tone.wav'}\n");
    const Mixed mixed = mix_log("{}");
    CHECK(amplitudes_between(mixed, 0, 1).x == 0);
    CHECK_NEAR(amplitude_of(mixed, 100, 1.5, 2), 0.5, 1e-3);
    CHECK_NEAR(amplitude_of(mixed, 150, 2.1, 3.1), 0.25, 1e-3);
    CHECK(amplitudes_between(mixed, 4.02, 4.98).x == 0 &&
          amplitudes_between(mixed, 6.02, 7).x == 0);
    CHECK_NEAR(amplitude_of(mixed, 150, 5.1, 5.9), 0.25, 1e-3);
    CHECK_NEAR(amplitude_of(mixed, 100, 8, 9), 0.5, 1e-3);
    CHECK(largest_step(mixed) < 1.1 * 0.5 * 2 * PI * 100 / AUDIO_SAMPLE_RATE);
}

TEST(resampling_adds_no_aliases_or_images) {
    write_tone("tone.wav", 9000, 1);
    start_log("", STILL_CAMERA "{'t':0,'loop':'a','sound':'tone.wav'}\n");
    // At four times the speed it is above the highest frequency, and would fold back to 12 kHz.
    CHECK(amplitudes_between(mix_log("{'speed':4}"), 0.5, 2).x < 0.5e-3);
    Mixed mixed = mix_log("{'speed':1.5}");
    CHECK_NEAR(amplitude_of(mixed, 13500, 1, 2), 0.5, 0.01);
    mixed = mix_log("{'to':1,'speed':0.25}");
    CHECK_NEAR(amplitude_of(mixed, 2250, 1, 2), 0.5, 1e-3);
    CHECK(amplitude_of(mixed, (48000 - 9000) / 4.0, 1, 2) < 0.5e-3);
}

TEST(reverse_plays_backwards_and_a_freeze_holds_a_low_drone) {
    float ramp[AUDIO_SAMPLE_RATE];
    for (int i = 0; i < AUDIO_SAMPLE_RATE; i++)
        ramp[i] = 0.5F * (float)i / AUDIO_SAMPLE_RATE;
    write_wav("ramp.wav", ramp, AUDIO_SAMPLE_RATE);
    start_log("", STILL_CAMERA "{'t':1,'sound':'ramp.wav'}\n");
    Mixed mixed = mix_log("{'from':3,'to':0}");
    CHECK_NEAR(mixed.samples[sample_index(mixed, 1.2)].left, 0.4, 1e-3);
    CHECK_NEAR(mixed.samples[sample_index(mixed, 1.8)].left, 0.1, 1e-3);
    mixed = mix_log("{'from':1.5,'to':1.5,'duration':3}");
    CHECK_NEAR(amplitudes_between(mixed, 0.5, 2.5).x, 0.07, 0.03);
    CHECK(hertz_between(mixed, 0.5, 2.5) < 150);
    CHECK(amplitudes_between(mix_log("{'from':1.5,'to':1.5,'duration':3,'sound':{'drone':false}}"),
                             0, 3)
              .x == 0);
}

TEST(a_transition_cross_fades_at_constant_power) {
    write_tone("low.wav", 500, 1);
    write_tone("high.wav", 2000, 1);
    start_log("", STILL_CAMERA
              "{'t':0,'loop':'a','sound':'low.wav'}\n{'t':5,'loop':'a','sound':'high.wav'}\n");
    Mixed mixed =
        mix_log("{'clips':[{'to':2},{'from':7,'transition':{'type':'dissolve','seconds':1}}]}");
    CHECK(amplitude_of(mixed, 2000, 1, 1.5) < 1e-4 && amplitude_of(mixed, 500, 2.5, 3) < 1e-4);
    CHECK_NEAR(amplitude_of(mixed, 500, 1.99, 2.01), 0.5 / sqrt(2), 0.005);
    CHECK_NEAR(amplitude_of(mixed, 2000, 1.99, 2.01), 0.5 / sqrt(2), 0.005);
    mixed = mix_log("{'clips':[{'to':2.0004},{'from':3.0009,'to':4}]}");
    CHECK(largest_step(mixed) < 1.1 * 0.5 * 2 * PI * 500 / AUDIO_SAMPLE_RATE);
}

TEST(music_ducks_under_one_shots_and_the_stems_add_up_to_the_mix) {
    write_tone("music.wav", 300, 10);
    write_tone("hit.wav", 3000, 0.5);
    start_log("", STILL_CAMERA "{'t':2,'sound':'hit.wav'}\n{'t':5,'loop':'a','sound':'hit.wav'}\n");
    const char *shot = "{'sound':{'music':'music.wav','gain':-6.0206,'game_gain':0,'duck':6.0206}}";
    Mixed mixed = mix_log(shot);
    CHECK_NEAR(amplitude_of(mixed, 300, 1, 1.9), 0.25, 1e-3);
    CHECK_NEAR(amplitude_of(mixed, 300, 2, 2.5), 0.125, 1e-3);
    CHECK_NEAR(amplitude_of(mixed, 300, 3, 9), 0.25, 1e-3);
    mixed = mix_stem("a.jsonl", shot, STEM_MUSIC);
    CHECK_NEAR(amplitudes_between(mixed, 2, 2.5).x, 0.125, 1e-3);
    CHECK_NEAR(amplitudes_between(mix_stem("a.jsonl", shot, STEM_GAME), 2, 2.5).x, 0.5, 1e-3);

    CHECK(run_retake("export a.jsonl --music music.wav --stems --frames 30-59 -o film.wav") == 0);
    OsFileInfo info;
    CHECK(os_file_info("film.game.wav", &info) && info.size == 44 + 6 * AUDIO_SAMPLE_RATE);
    CHECK(os_is_file("film.wav") && os_is_file("film.music.wav"));

    write_tone("new.music.wav", 300, 1);
    check_refused("export a.jsonl --music new.music.wav --stems -o new.wav", 1, "new.music.wav");
    CHECK(!os_is_file("new.wav") && !os_is_file("new.game.wav"));
    CHECK(run_retake("export a.jsonl --music music.wav --set sound.offset=12 --to 1 -o late.wav") ==
          0);
    CHECK_CONTAINS(read_text("stderr"), "music.wav ends before 12 s");
}

TEST(any_run_of_samples_equals_that_run_of_the_whole_mix) {
    write_tone("music.wav", 300, 10);
    const char *replay = SOURCE_ROOT "/replays/rally.take";
    const char *shot = "{'sound':{'music':'music.wav','game_gain':12},'clips':["
                       "{'from':9,'to':11,'camera':{'type':'orbit'},'bullet_time':{'at':10,'hold':"
                       "0.5,'orbit':90}},"
                       "{'from':8,'to':6,'transition':{'seconds':0.7}},{'from':3,'to':5,'speed':1."
                       "7,'camera':{'type':'fixed','pos':[9,2,90]}}]}";
    const Mixed whole = mix_stem(replay, shot, STEM_BOTH);
    CHECK(amplitudes_between(whole, 0, 5).x > 0.3);
    ShotFixture fixture;
    fixture_open(&fixture, replay, shot);
    AudioMix *mix = audio_mix_create(&fixture.prepared, STEM_BOTH, &test_report);
    uint32_t random = 7;
    for (int run = 0; run < 40; run++) {
        AudioSample samples[3000];
        random = random * 1664525 + 1013904223;
        const size_t count = 1 + random % COUNT_OF(samples),
                     first = (random >> 8) % (whole.count - count);
        audio_mix_read(mix, (int64_t)first, samples, count);
        assert_memory_equal(samples, whole.samples + first, count * sizeof *samples);
    }
    audio_mix_destroy(mix);
    fixture_free(&fixture);
}

TEST(a_missing_or_broken_sound_is_one_warning) {
    write_tone("tone.wav", 500, 0.5);
    write_text("broken.ogg", "OggS and then nothing that makes sense");
    write_text("text.wav", "hello");
    start_log("", STILL_CAMERA
              "{'t':1,'sound':'tone.wav'}\n{'t':2,'sound':'lost.wav'}\n{'t':3,'sound':'lost.wav'}\n"
              "{'t':2,'sound':'broken.ogg'}\n{'t':3,'loop':'a','sound':'broken.ogg'}\n{'t':3,'loop'"
              ":'b','sound':'text.wav'}\n{'t':4,'loop':'b','pitch':2}\n");
    const Mixed mixed = mix_log("{}");
    CHECK_NEAR(amplitudes_between(mixed, 1, 1.5).x, 0.5, 1e-3);
    CHECK(amplitudes_between(mixed, 1.6, 10).x == 0);
    static const char *const names[] = {"lost.wav", "broken.ogg", "text.wav"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *warning = strstr(test_warnings, names[i]);
        CHECK(warning && !strstr(warning + 1, names[i]));
    }
    start_log("", STILL_CAMERA "{'t':1,'loop':'a','pitch':2}\n");
    check_refused("info a.jsonl", 1, "needs its \"sound\"");
    start_log("", STILL_CAMERA "{'t':1,'sound':'" SOURCE_ROOT "/README.md'}\n");
    check_refused("info a.jsonl", 1, "retake allow");
}

// Unreal's axes are in centimetres, with X ahead, Y to the right and Z up.
TEST(the_recorder_and_the_log_store_the_same_sound) {
    write_tone("tone.wav", 500, 0.5);
    RetakeRecorder *recorder =
        retake_open(&(RetakeRecording){.path = "r.take", .axes = RETAKE_AXES_UNREAL});
    const RetakeSound ahead = {
        .file = "tone.wav", .position = &(RetakeVec3){800, 0, 0}, .distance = 200};
    const RetakeSound on_right = {.file = "tone.wav", .position = &(RetakeVec3){0, 400, 0}};
    for (int tick = 0; tick <= 300; tick++) {
        retake_tick(recorder, tick / 60.0);
        retake_record_camera(recorder, NULL,
                             (RetakeView){.rotation = {0, 0, 0, 1}, .fov_degrees = 60}, 0);
        if (tick == 30)
            CHECK(retake_record_sound(recorder, &ahead, 2, 1) == RETAKE_OK);
        if (tick >= 120 && tick < 240)
            CHECK(retake_record_loop(recorder, "hum", &on_right, 1, tick < 180 ? 1 : 2) ==
                  RETAKE_OK);
        else
            CHECK(retake_stop_loop(recorder, "hum") == RETAKE_OK);
    }
    CHECK(retake_record_sound(recorder, &ahead, NAN, 1) == RETAKE_DROPPED);
    CHECK_CONTAINS(retake_error(recorder), "gain");
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_DROPPED);
    CHECK(run_retake("info r.take") == 0);
    CHECK_CONTAINS(read_text("stdout"), "hum: 3 samples");
    CHECK(run_retake("dump r.take -o r.jsonl") == 0);
    static const char *const replays[] = {"r.take", "r.jsonl"};
    for (size_t i = 0; i < COUNT_OF(replays); i++) {
        const Mixed mixed = mix_stem(replays[i], "{}", STEM_BOTH);
        CHECK_VEC(amplitudes_between(mixed, 0.5, 1), 0.25, 0.25, 0, 1e-3);
        CHECK(amplitudes_between(mixed, 2.1, 3).y > 3 * amplitudes_between(mixed, 2.1, 3).x);
        CHECK_NEAR(hertz_between(mixed, 3.1, 3.9), 1000, 0.1);
        CHECK(amplitudes_between(mixed, 4.02, 5).y == 0);
    }
}

RUN_TESTS(CASE(a_passing_source_has_the_pitch_that_theory_gives),
          CASE(a_moving_listener_has_the_pitch_that_theory_gives),
          CASE(gain_falls_with_distance_and_a_far_one_shot_starts_with_its_picture),
          CASE(a_wall_takes_away_the_high_frequencies),
          CASE(a_loop_changes_stops_and_goes_with_its_entity_without_a_click),
          CASE(resampling_adds_no_aliases_or_images),
          CASE(reverse_plays_backwards_and_a_freeze_holds_a_low_drone),
          CASE(a_transition_cross_fades_at_constant_power),
          CASE(music_ducks_under_one_shots_and_the_stems_add_up_to_the_mix),
          CASE(any_run_of_samples_equals_that_run_of_the_whole_mix),
          CASE(a_missing_or_broken_sound_is_one_warning),
          CASE(the_recorder_and_the_log_store_the_same_sound))
