// `retake verify`, and the example games whose takes it proves.
#include "support.h"

#include <retake/retake.h>

#include "take/declarations.h"

typedef struct {
    RetakeAxes axes;
    double keep_seconds;
    uint32_t seed;      // that the recorder is told; the game's is 7
    double told_trauma; // of the hit on tick 200; the game's is 0.5
    double told_mouse;  // on tick 100; the game's is 4
} Telling;

#define HONEST .seed = 7, .told_trauma = 0.5, .told_mouse = 4

static void play(Telling telling, int ticks) {
    RetakeShake shake = retake_shake_default(7), told = retake_shake_default(telling.seed);
    RetakeRig rig = retake_rig_default();
    rig.mouse.setting = 3.3;
    RetakeRigState camera = {0};
    RetakeTrauma trauma = {0};
    RetakeRecorder *recorder = retake_open(&(RetakeRecording){
        telling.keep_seconds > 0 ? NULL : "a.take", telling.keep_seconds, telling.axes, &told});
    retake_declare_camera(recorder, &(RetakeCamera){.rig = &rig});
    for (int tick = 0; tick < ticks; tick++) {
        double time = tick / 60.0;
        retake_tick(recorder, time);
        if (tick % 190 == 10) {
            trauma = retake_trauma_add(trauma, shake.decay, time, 0.5);
            retake_record_trauma(recorder, NULL, tick == 200 ? telling.told_trauma : 0.5);
        }
        RetakeRigInput input = {.seconds = 1 / 60.0,
                                .subject = {time, 0, 0},
                                .mouse = {4, 0},
                                .stick = {0, retake_noise(1, time)},
                                .stance = (RetakeStanceName)(tick / 70 % 3),
                                .cut = tick == 300};
        View view = retake_rig_step(&rig, &camera, &input);
        input.mouse.x = tick == 100 ? telling.told_mouse : 4;
        retake_record_rig(recorder, NULL, &rig, &camera, &input);
        view = retake_shake_apply(&shake, retake_trauma_at(trauma, shake.decay, time), time, view);
        retake_record_camera(recorder, NULL, view, RETAKE_SHAKEN | RETAKE_KIT_AXES);
    }
    CHECK(telling.keep_seconds == 0 || retake_save(recorder, "a.take") == RETAKE_OK);
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_OK);
}

static void check_proven(const char *replay, int ticks) {
    CHECK(run_retake("verify %s", replay) == 0);
    char *said = rt_format("rig matches bit for bit on all %d ticks\ncamera \"game\": the shake "
                           "matches bit for bit on all %d ticks",
                           ticks, ticks);
    CHECK_CONTAINS(read_text("stdout"), said);
    free(said);
}

TEST(an_honest_game_is_proven_from_its_take_its_log_or_its_last_seconds) {
    play((Telling){RETAKE_AXES_UNREAL, HONEST}, 480);
    check_proven("a.take", 480);
    CHECK(run_retake("dump a.take -o a.jsonl") == 0);
    check_proven("a.jsonl", 480);
    play((Telling){.keep_seconds = 4.51, HONEST}, 480);
    check_proven("a.take", 271);
}

TEST(another_seed_hit_or_input_fails_at_the_tick_where_it_first_shows) {
    play((Telling){.seed = 8, .told_trauma = 0.5, .told_mouse = 4}, 480);
    check_refused("verify a.take", 3,
                  "shake of camera \"game\" first differs at tick 10 (0.166667 s), in channel qx");
    play((Telling){.seed = 7, .told_trauma = nextafter(0.5, 1) + 1e-13, .told_mouse = 4}, 480);
    check_refused("verify a.take", 3, "shake of camera \"game\" first differs at tick 200");
    play((Telling){.seed = 7, .told_trauma = 0.5, .told_mouse = 5}, 480);
    check_refused("verify a.take", 3,
                  "rig of camera \"game\" first differs at tick 100 (1.66667 s), in channel x");
}

// Each step of the game, recorded. Gives the camera before shake.
static View step(RetakeRecorder *recorder, const RetakeRig *rig, RetakeRigState *state, double time,
                 RetakeRigInput input) {
    RetakeShake shake = retake_shake_default(0);
    retake_tick(recorder, time);
    input.seconds = 1 / 60.0;
    View view = retake_rig_step(rig, state, &input);
    if (retake_record_rig(recorder, NULL, rig, state, &input) == RETAKE_OK)
        retake_record_camera(recorder, NULL, retake_shake_apply(&shake, 0, time, view),
                             RETAKE_SHAKEN);
    return view;
}

TEST(new_settings_recoil_a_pause_and_a_nan_leave_the_rig_provable) {
    RetakeRig rig = retake_rig_default();
    RetakeRigState camera = {0};
    RetakeRecorder *recorder = retake_open(&(RetakeRecording){"a.take"});
    retake_declare_camera(recorder, &(RetakeCamera){.rig = &rig});
    View view = {0};
    for (int tick = 0; tick < 300; tick++) {
        if (tick == 100) {
            rig.mouse.setting = 5;
            rig.zoom = RETAKE_ZOOM_NONE;
            rig.peek.y = rig.lock_half_life = rig.breath_zoom = 0.5;
        }
        RetakeRigInput input = {.mouse = {tick == 200 ? NAN : 1},
                                .turn = {0, tick == 50 ? 3 : 0},
                                .peek = 1,
                                .holding_breath = tick > 250};
        for (int paused = 0; paused <= (tick == 150 ? 10 : 0); paused++)
            view = step(recorder, &rig, &camera, tick / 60.0, input);
    }
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_DROPPED);
    CHECK_NEAR(camera.yaw, -0.022 * (100 * 2 + 209 * 5), 1e-9);
    CHECK_NEAR(camera.pitch, 3, 0);
    check_proven("a.take", 299);
    CHECK(run_retake("dump a.take -o a.jsonl") == 0 &&
          run_retake("import a.jsonl a.take -o b.take") == 0);
    check_proven("b.take", 299);
    Take *take = open_replay("a.take");
    View seen = rt_sample_camera(take, rt_take_find(take, KIND_CAMERA, "game"), sample_time_at(9));
    CHECK(vec_distance(seen.position, view.position) == 0 && seen.fov_degrees == view.fov_degrees);
    rt_take_destroy(take);
}

TEST(a_row_of_settings_holds_every_one_of_the_rigs) {
    size_t width = TUNING_VALUES;
    for (const Setting *member = rt_rig_settings; member->key; member++)
        width += rt_setting_width(member);
    CHECK_NEAR((double)width, TUNING_ROW_WIDTH, 0);
}

TEST(it_says_when_there_was_no_camera) {
    write_text("a.jsonl", "{'retake_log':1}\n{'t':0,'camera':'game'}\n");
    CHECK(run_retake("verify a.jsonl") == 0);
    CHECK_CONTAINS(read_text("stdout"), "no camera to compare");
}

// test_take.c tries every bit. This tries the program, on one bit of every few bytes.
TEST(a_flipped_bit_or_a_cut_exits_3) {
    play((Telling){HONEST}, 2);
    Bytes take = {0};
    CHECK(io_read_file("a.take", &take, &test_report));
    for (size_t at = 0; at < take.count; at += at < 70 ? 3 : 37) {
        take.items[at] ^= 1 << at % 8;
        CHECK(output_write_file("b.take", take.items, take.count, &test_report));
        CHECK_NEAR(run_retake("verify b.take"), 3, 0);
        take.items[at] ^= 1 << at % 8;
    }
    CHECK(output_write_file("b.take", take.items, take.count - 1, &test_report) &&
          run_retake("verify b.take") == 3);
    rt_bytes_free(&take);
}

TEST(damage_leaves_the_rest_provable) {
    play((Telling){HONEST}, 480);
    Take *take = open_replay("a.take");
    size_t offset = rt_take_catalog(take)->chunks.items[1].offset;
    rt_take_destroy(take);
    Bytes bytes = {0};
    CHECK(io_read_file("a.take", &bytes, &test_report));
    bytes.items[offset + 100] ^= 1;
    CHECK(output_write_file("a.take", bytes.items, bytes.count, &test_report) &&
          run_retake("verify a.take") == 3);
    CHECK_CONTAINS(read_text("stderr"), "are lost");
    CHECK_CONTAINS(read_text("stdout"), "rig matches");
    CHECK_CONTAINS(read_text("stdout"), "shake matches");
    rt_bytes_free(&bytes);
}

TEST(the_feel_kit_gives_the_golden_hash) {
    CHECK(run_shell("\"$BUILD/tests/golden\"") == 0);
}

TEST(the_shipped_replays_are_what_the_example_games_record) {
    static const char *const games[] = {"arena", "rally", "coop"};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        CHECK(run_shell("game=%s; mkdir -p new old; \"$BUILD/examples/$game-game\" new.take && "
                        "$RETAKE dump new.take -o new/$game.jsonl && "
                        "$RETAKE dump \"$SOURCE/replays/$game.take\" -o old/$game.jsonl && "
                        "diff -rq new old && $RETAKE verify new.take",
                        games[i]) == 0);
    CHECK(count_files("old") == 6 && count_files("old/arena.jsonl.files") == 9);
    CHECK(run_shell("test $(cat \"$SOURCE\"/replays/*.take | wc -c) -lt 3000000") == 0);
}

TEST(the_manual_quotes_the_minimal_example_and_it_records) {
    char *example = rt_copy_text(read_text(SOURCE_ROOT "/examples/minimal.c"));
    CHECK_CONTAINS(read_text(SOURCE_ROOT "/docs/recording.md"), example);
    free(example);
    CHECK(run_shell("\"$BUILD/examples/minimal\"") == 0);
    Take *take = open_replay("ball.take");
    CHECK_VEC(pose_at(take, "ball", 1.5).position, 0, 2.5, 6, 1e-12);
    rt_take_destroy(take);
}

RUN_TESTS(CASE(an_honest_game_is_proven_from_its_take_its_log_or_its_last_seconds),
          CASE(another_seed_hit_or_input_fails_at_the_tick_where_it_first_shows),
          CASE(new_settings_recoil_a_pause_and_a_nan_leave_the_rig_provable),
          CASE(a_row_of_settings_holds_every_one_of_the_rigs),
          CASE(it_says_when_there_was_no_camera), CASE(a_flipped_bit_or_a_cut_exits_3),
          CASE(damage_leaves_the_rest_provable), CASE(the_feel_kit_gives_the_golden_hash),
          CASE(the_shipped_replays_are_what_the_example_games_record),
          CASE(the_manual_quotes_the_minimal_example_and_it_records))
