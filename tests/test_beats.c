// Finding the beats of synthesised music, and clips that last a number of beats or seconds.
#include "shot/beats.h"
#include "sounds.h"
#include "views.h"

static const double TOLERANCE_SECONDS = 0.025;

static size_t count_matches(const double *times, size_t count, const double *others,
                            size_t other_count) {
    size_t match_count = 0;
    for (size_t i = 0; i < count; i++) {
        double error = INFINITY;
        for (size_t j = 0; j < other_count; j++)
            error = fmin(error, fabs(times[i] - others[j]));
        match_count += error <= TOLERANCE_SECONDS;
    }
    return match_count;
}

// The share of the true beats that are found, or of those found that are true, whichever is less.
static double score_piece(MusicPiece piece, double bpm_hint) {
    double beats[MAX_PIECE_BEATS];
    const size_t count = write_music("m.wav", piece, beats);
    ResultCache *cache = result_cache_create();
    BeatGrid grid;
    CHECK(beat_grid_init(
        &grid, cache, &(SoundSettings){.music_path = "m.wav", .bpm_hint = bpm_hint}, &test_report));
    const BeatTimes *found = &grid.music_times;
    const double score = (double)count_matches(beats, count, found->items, found->count) /
                         (double)MAX(count, found->count);
    if (score < 1)
        print_message("style %d at %g and %g BPM, swung %d: %.3f, with %zu of %zu\n", piece.style,
                      piece.bpm, piece.later_bpm, piece.is_swung, score, found->count, count);
    beat_grid_free(&grid);
    result_cache_destroy(cache);
    return score;
}

TEST(beats_are_found_from_70_to_180_bpm_straight_and_swung) {
    static const double tempos[] = {70, 83, 96, 111, 128, 147, 163, 180};
    for (MusicStyle style = 0; style < STYLE_COUNT; style++) {
        for (size_t i = 0; i < COUNT_OF(tempos); i++) {
            const MusicPiece piece = {.style = style,
                                      .seconds = 16,
                                      .first_beat_seconds = 0.13 * (double)i,
                                      .bpm = tempos[i],
                                      .is_swung = (i + style) % 2};
            CHECK(score_piece(piece, NAN) >= 0.95);
        }
    }
}

TEST(beats_are_found_through_a_change_of_tempo) {
    static const double tempos[][2] = {{100, 140}, {170, 120}, {75, 110}, {128, 132}};
    for (MusicStyle style = 0; style < STYLE_COUNT; style++) {
        for (size_t i = 0; i < COUNT_OF(tempos); i++) {
            const MusicPiece piece = {.style = style,
                                      .seconds = 30,
                                      .first_beat_seconds = 0.4,
                                      .bpm = tempos[i][0],
                                      .later_bpm = tempos[i][1],
                                      .is_swung = (i + style) % 2};
            CHECK(score_piece(piece, NAN) >= 0.95);
        }
    }
}

TEST(a_hint_chooses_the_tempo) {
    const MusicPiece piece = {.style = STYLE_ROCK, .seconds = 16, .bpm = 140};
    CHECK_NEAR(score_piece(piece, 72), 0.5, 0.03);
    CHECK(score_piece(piece, 150) == 1);
}

TEST(the_command_prints_the_tempo_and_the_beats) {
    double beats[MAX_PIECE_BEATS];
    const size_t count =
        write_music("m.wav", (MusicPiece){.style = STYLE_DANCE, .seconds = 10, .bpm = 132}, beats);
    CHECK(run_retake("beats m.wav --json") == 0);
    json_t *result = json_loads(read_text("stdout"), 0, NULL);
    CHECK_NEAR(json_real_value(json_object_get(result, "bpm")), 132, 0.2);
    CHECK(json_array_size(json_object_get(result, "beats")) == count);
    CHECK_NEAR(json_real_value(json_array_get(json_object_get(result, "beats"), 11)), 5, 0.008);
    json_decref(result);
    CHECK(!*read_text("stderr"));
    write_tone("tone.wav", 440, 6);
    check_refused("beats tone.wav", 1, "no beat can be found");
    write_text("text.wav", "hello");
    check_refused("beats text.wav", 1, "not a sound file");
    check_refused("beats m.wav --bpm fast", 2, "--bpm");
    check_refused("beats", 2, "one music file");
}

TEST(beats_that_are_found_in_noise_come_with_a_warning) {
    CHECK(run_shell("ffmpeg -v error -f lavfi -i anoisesrc=d=20:seed=1 noise.wav") == 0);
    CHECK(run_retake("beats noise.wav") == 0);
    CHECK_CONTAINS(read_text("stderr"), "no clear beat");
}

static void open_clips(ShotFixture *fixture, const char *clips) {
    start_log("", "{'t':0,'camera':'game'}\n{'t':30,'camera':'game'}\n");
    char *shot =
        rt_format("{'sound':{'offset':1,'beats':[0.5,1,1.5,2,2.5,3,4,5,6]},'clips':%s}", clips);
    fixture_open(fixture, "a.jsonl", shot);
    free(shot);
}

TEST(a_clip_lasts_its_beats_through_a_change_of_tempo_and_with_its_stops) {
    ShotFixture fixture;
    open_clips(
        &fixture,
        "[{'from':2,'to':8,'beats':3},"
        "{'from':10,'to':12,'beats':3,'bullet_time':{'at':11,'hold':1,'ease':0.25}},"
        "{'from':20,'speed':0.5,'beats':2},{'to':9,'beats':1.5},{'from':5,'to':5,'beats':1}]");
    const Clip *clips = fixture.prepared.timeline.clips.items;
    CHECK_NEAR(clips[0].length_seconds, 1.5, 1e-9);
    CHECK_NEAR(world_time_at(&fixture, 15), 4, 1e-9);
    CHECK_NEAR(clips[1].length_seconds, 2.5, 1e-9);
    CHECK_NEAR(world_time_at(&fixture, 45 + 37), 11, 1e-9);
    CHECK_NEAR(clips[2].time_map.to, 20 + (1 + 5.5 / 8) / 2, 1e-9); // past the last beat
    CHECK_NEAR(clips[3].time_map.from, 9 - 1.5 * 5.5 / 8, 1e-9);
    CHECK_NEAR(clips[4].length_seconds, 5.5 / 8, 1e-9);
    fixture_free(&fixture);
}

TEST(a_length_scales_the_speeds_and_keeps_the_stops) {
    ShotFixture fixture;
    open_clips(&fixture, "[{'from':0,'to':8,'length':7,'ramps':{'at':4,'speed':0.5,'ease':0},'hit_"
                         "stop':{'at':2,'hold':1}}]");
    CHECK(frame_count(&fixture) == 210);
    CHECK_NEAR(world_time_at(&fixture, 15), 1, 1e-9);  // twice as fast
    CHECK_NEAR(world_time_at(&fixture, 59), 2, 1e-9);  // a whole second of stop
    CHECK_NEAR(world_time_at(&fixture, 150), 6, 1e-9); // and then half of that speed
    fixture_free(&fixture);
    CHECK(!fixture_try_open(&fixture, "a.jsonl",
                            "{'from':0,'to':8,'length':1,'bullet_time':{'at':2}}"));
    CHECK_CONTAINS(test_report.message, "cannot last 1.000 s, since its stops make it 2.300 s");
    CHECK(!fixture_try_open(&fixture, "a.jsonl", "{'beats':4}"));
    CHECK_CONTAINS(test_report.message, "beats: there is no music");
    CHECK(!fixture_try_open(&fixture, "a.jsonl", "{'sound':{'beats':[1,1]}}"));
}

RUN_TESTS(CASE(beats_are_found_from_70_to_180_bpm_straight_and_swung),
          CASE(beats_are_found_through_a_change_of_tempo), CASE(a_hint_chooses_the_tempo),
          CASE(the_command_prints_the_tempo_and_the_beats),
          CASE(beats_that_are_found_in_noise_come_with_a_warning),
          CASE(a_clip_lasts_its_beats_through_a_change_of_tempo_and_with_its_stops),
          CASE(a_length_scales_the_speeds_and_keeps_the_stops))
