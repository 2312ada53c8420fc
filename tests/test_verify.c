// `retake verify`, on takes that match their game and on takes that do not.
#include "support.h"

#include <retake/retake.h>

#include "take/declarations.h"

// How a game is recorded. The last three members make the recording differ from the game.
typedef struct {
    RetakeAxes axes;
    double keep_seconds;
    uint32_t seed_error; // added to the shake's seed
    double trauma_error; // added to the hit on tick 200
    double mouse_error;  // added to the mouse's counts on tick 100
} GameOptions;

// Plays a game with a rig and a shake, and writes "a.take".
static void record_game(GameOptions options, int ticks) {
    RetakeShake shake = retake_shake_default(7);
    RetakeShake recorded_shake = retake_shake_default(shake.seed + options.seed_error);
    RetakeRig rig = retake_rig_default();
    rig.mouse.setting = 3.3;
    RetakeRigState camera = {0};
    RetakeTrauma trauma = {0};
    RetakeRecorder *recorder =
        retake_open(&(RetakeRecording){.path = options.keep_seconds > 0 ? NULL : "a.take",
                                       .keep_seconds = options.keep_seconds,
                                       .axes = options.axes,
                                       .shake = &recorded_shake});
    retake_declare_camera(recorder, &(RetakeCamera){.rig = &rig});
    for (int tick = 0; tick < ticks; tick++) {
        double time = tick / 60.0;
        retake_tick(recorder, time);
        if (tick % 190 == 10) {
            trauma = retake_trauma_add(trauma, shake.decay, time, 0.5);
            retake_record_trauma(recorder, NULL, 0.5 + (tick == 200 ? options.trauma_error : 0));
        }
        RetakeRigInput input = {.seconds = 1 / 60.0,
                                .subject = {time, 0, 0},
                                .mouse = {4, 0},
                                .stick = {0, retake_noise(1, time)},
                                .stance = (RetakeStanceName)(tick / 70 % 3),
                                .cut = tick == 300};
        View view = retake_rig_step(&rig, &camera, &input);
        if (tick == 100)
            input.mouse.x += options.mouse_error;
        retake_record_rig(recorder, NULL, &rig, &camera, &input);
        view = retake_shake_apply(&shake, retake_trauma_at(trauma, shake.decay, time), time, view);
        retake_record_camera(recorder, NULL, view, RETAKE_SHAKEN | RETAKE_KIT_AXES);
    }
    CHECK(options.keep_seconds == 0 || retake_save(recorder, "a.take") == RETAKE_OK);
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_OK);
}

static void check_verifies(const char *replay, int ticks) {
    CHECK(run_retake("verify %s", replay) == 0);
    char *expected =
        rt_format("rig matches bit for bit on all %d ticks\ncamera \"game\": the shake "
                  "matches bit for bit on all %d ticks",
                  ticks, ticks);
    CHECK_CONTAINS(read_text("stdout"), expected);
    free(expected);
}

TEST(a_faithful_recording_verifies_as_a_take_a_log_or_its_last_seconds) {
    record_game((GameOptions){.axes = RETAKE_AXES_UNREAL}, 480);
    check_verifies("a.take", 480);
    CHECK(run_retake("dump a.take -o a.jsonl") == 0);
    check_verifies("a.jsonl", 480);
    record_game((GameOptions){.keep_seconds = 4.51}, 480);
    check_verifies("a.take", 271);
}

TEST(another_seed_hit_or_input_fails_at_the_tick_where_it_first_shows) {
    record_game((GameOptions){.seed_error = 1}, 480);
    check_refused("verify a.take", 3,
                  "shake of camera \"game\" first differs at tick 10 (0.166667 s), in channel qx");
    record_game((GameOptions){.trauma_error = 1e-13}, 480);
    check_refused("verify a.take", 3, "shake of camera \"game\" first differs at tick 200");
    record_game((GameOptions){.mouse_error = 1}, 480);
    check_refused("verify a.take", 3,
                  "rig of camera \"game\" first differs at tick 100 (1.66667 s), in channel x");
}

// Steps the rig and records it. Returns the camera before shake.
static View record_rig_step(RetakeRecorder *recorder, const RetakeRig *rig, RetakeRigState *state,
                            double time, RetakeRigInput input) {
    RetakeShake shake = retake_shake_default(0);
    retake_tick(recorder, time);
    input.seconds = 1 / 60.0;
    View view = retake_rig_step(rig, state, &input);
    if (retake_record_rig(recorder, NULL, rig, state, &input) == RETAKE_OK)
        retake_record_camera(recorder, NULL, retake_shake_apply(&shake, 0, time, view),
                             RETAKE_SHAKEN);
    return view;
}

TEST(a_rig_verifies_after_new_settings_recoil_a_pause_and_a_nan) {
    RetakeRig rig = retake_rig_default();
    RetakeRigState camera = {0};
    RetakeRecorder *recorder = retake_open(&(RetakeRecording){.path = "a.take"});
    retake_declare_camera(recorder, &(RetakeCamera){.rig = &rig});
    View view = {0};
    for (int tick = 0; tick < 300; tick++) {
        if (tick == 100) {
            rig.mouse.setting = 5;
            rig.zoom = RETAKE_ZOOM_NONE;
            rig.peek.y = 0.5;
            rig.lock_half_life = 0.5;
            rig.breath_zoom = 0.5;
        }
        RetakeRigInput input = {.mouse = {tick == 200 ? NAN : 1},
                                .turn = {0, tick == 50 ? 3 : 0},
                                .peek = 1,
                                .holding_breath = tick > 250};
        // In a pause, the rig takes several steps at one time.
        const int step_count = tick == 150 ? 11 : 1;
        for (int step = 0; step < step_count; step++)
            view = record_rig_step(recorder, &rig, &camera, tick / 60.0, input);
    }
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_DROPPED);
    CHECK_NEAR(camera.yaw, -0.022 * (100 * 2 + 209 * 5), 1e-9);
    CHECK_NEAR(camera.pitch, 3, 0);
    check_verifies("a.take", 299);
    CHECK(run_retake("dump a.take -o a.jsonl") == 0 &&
          run_retake("import a.jsonl a.take -o b.take") == 0);
    check_verifies("b.take", 299);
    Take *take = open_replay("a.take");
    View recorded_view =
        rt_sample_camera(take, rt_take_find(take, KIND_CAMERA, "game"), sample_time_at(9));
    CHECK(vec_distance(recorded_view.position, view.position) == 0 &&
          recorded_view.fov_degrees == view.fov_degrees);
    rt_take_destroy(take);
}

TEST(a_tuning_row_holds_every_setting_of_the_rig) {
    size_t width = TUNING_VALUES;
    for (const Setting *setting = rt_rig_settings; setting->key; setting++)
        width += rt_setting_width(setting);
    CHECK_NEAR((double)width, TUNING_ROW_WIDTH, 0);
}

TEST(verify_says_when_there_is_no_camera) {
    write_text("a.jsonl", "{'retake_log':1}\n{'t':0,'camera':'game'}\n");
    CHECK(run_retake("verify a.jsonl") == 0);
    CHECK_CONTAINS(read_text("stdout"), "no camera to compare");
}

// test_take.c flips every bit under the reader. This runs the program, on one bit of every few
// bytes.
TEST(a_flipped_bit_or_a_truncated_take_exits_3) {
    record_game((GameOptions){0}, 2);
    Bytes take = {0};
    CHECK(io_read_file("a.take", &take, &test_report));
    for (size_t offset = 0; offset < take.count; offset += offset < 70 ? 3 : 37) {
        take.items[offset] ^= 1 << offset % 8;
        CHECK(output_write_file("b.take", take.items, take.count, &test_report));
        CHECK_NEAR(run_retake("verify b.take"), 3, 0);
        take.items[offset] ^= 1 << offset % 8;
    }
    CHECK(output_write_file("b.take", take.items, take.count - 1, &test_report) &&
          run_retake("verify b.take") == 3);
    rt_bytes_free(&take);
}

TEST(the_undamaged_part_of_a_take_verifies) {
    record_game((GameOptions){0}, 480);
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

RUN_TESTS(CASE(a_faithful_recording_verifies_as_a_take_a_log_or_its_last_seconds),
          CASE(another_seed_hit_or_input_fails_at_the_tick_where_it_first_shows),
          CASE(a_rig_verifies_after_new_settings_recoil_a_pause_and_a_nan),
          CASE(a_tuning_row_holds_every_setting_of_the_rig),
          CASE(verify_says_when_there_is_no_camera),
          CASE(a_flipped_bit_or_a_truncated_take_exits_3),
          CASE(the_undamaged_part_of_a_take_verifies))
