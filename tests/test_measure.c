// Each measurement, against a motion for which theory gives the answer.
#include "review_report.h"
#include "scripted_game.h"

static void move_and_turn_by_cubes(ScriptedTick *game) {
    game->camera.x = 2 * pow(game->time, 3);
    game->yaw = 10 * pow(game->time, 3);
}

TEST(speed_acceleration_and_jerk_are_those_of_a_cubic) {
    write_scripted_game(WITH_DEFAULTS, "", 2, move_and_turn_by_cubes);
    run_review("");
    double middle = 1 - 1 / 120.0; // of the interval before tick 60
    CHECK_NEAR(tick_value("speed", 60), 6 * middle * middle, 1e-3);
    CHECK_NEAR(tick_value("acceleration", 60), 12, 1e-4);
    CHECK_NEAR(tick_value("jerk", 60), 12, 1e-4);
    CHECK_NEAR(tick_value("turn_speed", 60), 30 * middle * middle, 1e-2);
    CHECK_NEAR(tick_value("turn_acceleration", 60), 60, 1e-3);
    CHECK_NEAR(review_figure("turn_jerk_max"), 60, 1e-3);
    CHECK_NEAR(review_figure("speed_mean"), 8, 0.2);
    CHECK_NEAR(review_figure("acceleration_p95"), 0.95 * 24, 0.2);
    CHECK(isnan(tick_value("speed", 0)) && review_figure("ticks") == 121 &&
          review_figure("duration") == 2);
}

static void move_in_a_circle(ScriptedTick *game) {
    game->camera = (Vec3){5 * sin(2 * game->time), 1, 5 * cos(2 * game->time)};
    game->yaw = 2 * game->time / RADIANS_PER_DEGREE;
}

TEST(a_circle_accelerates_though_its_speed_is_steady) {
    write_scripted_game(WITH_DEFAULTS, "", 4, move_in_a_circle);
    run_review("");
    CHECK_NEAR(review_figure("speed_max"), 10, 0.01);
    CHECK_NEAR(review_figure("acceleration_mean"), 20, 0.01);
    CHECK_NEAR(review_figure("jerk_mean"), 40, 0.02);
    CHECK_NEAR(review_figure("turn_acceleration_max"), 0, 1e-6);
    CHECK_NEAR(review_figure("subject_distance_mean"), 5, 1e-5);
    run_review("--speed 0.5");
    CHECK_NEAR(review_figure("speed_p95"), 5, 0.01);
    CHECK(review_figure("duration") == 8);
}

static void pan_and_then_tilt(ScriptedTick *game) {
    game->fov = 90;
    game->yaw = 45 * fmin(game->time, 1);
    game->pitch = 18 * fmax(game->time - 1, 0);
}

TEST(turning_is_counted_in_screens) {
    write_scripted_game(WITH_DEFAULTS, "", 2, pan_and_then_tilt);
    run_review("--size 100x100");
    CHECK_NEAR(tick_value("screen_speed", 30), 0.5, 1e-5);
    CHECK_NEAR(tick_value("screen_speed", 90), 0.2, 1e-5);
    CHECK(review_figure("fov_min") == 90 && review_figure("pitch_max") == 18);
    run_review("--size 1732x1000"); // 120 degrees across
    CHECK_NEAR(tick_value("screen_speed", 30), 0.375, 1e-4);
}

static void hit_once(ScriptedTick *game) {
    game->trauma = game->number == 60 ? 0.8 : 0;
}

TEST(shake_is_kept_apart_from_the_motion) {
    write_scripted_game(WITH_DEFAULTS, "", 4, hit_once);
    run_review(
        "--set shake.noise=sign --set shake.max_angle=[4,0,0] --set shake.max_offset=[0,0.5,0]");
    CHECK(review_figure("turn_speed_max") == 0 && review_figure("speed_max") == 0 &&
          review_figure("shaken_turn_speed_max") > 100);
    CHECK(review_figure("trauma_max") == 0.8 && review_figure("findings") == 0);
    CHECK_NEAR(review_figure("trauma_mean"), 0.8 * 0.8 / 2 / 4, 0.002);
    CHECK_NEAR(review_figure("shake_angle_max"), 4 * 0.64, 1e-5);
    CHECK_NEAR(review_figure("shake_offset_max"), 0.5 * 0.64, 1e-6);
    CHECK_NEAR(tick_value("shake_angle", 90), 4 * 0.09, 1e-5);
    write_text("blend.json", "{'clips':[{'to':0.9,'camera':{'type':'fixed','pos':[0,1,8]}},{'from':"
                             "0.9,'blend':1,'camera':{'type':'fixed','pos':[0,1,8]}}]}");
    run_review("--shot blend.json");
    CHECK(review_figure("turn_speed_max") < 1e-6 && tick_value("shake_angle", 70) > 0.01 &&
          tick_value("cut", 54) == 0);
}

static void shake_at_7_and_20_hz(ScriptedTick *game) {
    game->shake_degrees = 2 * sin(2 * PI * 7 * game->time) + sin(2 * PI * 20 * game->time);
}

TEST(the_spectrum_finds_a_games_own_shake) {
    write_scripted_game(WITH_DEFAULTS | WITH_OWN_SHAKE, "", 20, shake_at_7_and_20_hz);
    run_review("");
    CHECK(review_figure("shake_frequency_peak") == 7 && review_figure("turn_speed_max") == 0);
    CHECK_NEAR(review_figure("shake_frequency_mean"), 0.8 * 7 + 0.2 * 20, 0.05);
    double share_near_peak = 0;
    for (size_t bin = 12; bin <= 16; bin++)
        share_near_peak += json_number_value(json_array_get(review_json("spectrum.share"), bin));
    CHECK_NEAR(share_near_peak, 0.8, 0.01);
    CHECK_CONTAINS(unavailable_reason("trauma_max"), "no trauma");
    write_scripted_game(WITH_DEFAULTS | ONLY_SHAKEN, "", 2, shake_at_7_and_20_hz);
    run_review("");
    CHECK_CONTAINS(unavailable_reason("shake_angle_max"), "only with its shake");
    CHECK_CONTAINS(json_string_value(review_json("caveat")), "includes any shake");
}

static void hold_full_trauma(ScriptedTick *game) {
    game->trauma = 1;
}

TEST(white_noise_has_a_flat_spectrum) {
    write_scripted_game(WITH_DEFAULTS, "", 60, hold_full_trauma);
    run_review("--table summary --set shake.noise=random --set shake.max_angle=[0,0,0] --set "
               "shake.max_offset=[1,1,0]");
    CHECK_NEAR(review_figure("shake_frequency_mean"), 15, 0.5);
}

// At 10 m and 90 degrees, a square picture is 20 m across.
static void walk_out_of_the_frame(ScriptedTick *game) {
    game->fov = 90;
    if (game->time < 1)
        game->hero = (Vec3){0, 1, 0};
    else if (game->time < 2)
        game->hero = (Vec3){-10 / 3.0, 1 - 10 / 3.0, 0};
    else
        game->hero = (Vec3){game->time < 2.5 ? 30 : 9.5 + 0.5, 1, 0};
}

TEST(the_subject_is_placed_and_sized_on_screen) {
    write_scripted_game(WITH_DEFAULTS, "", 3, walk_out_of_the_frame);
    run_review("--size 100x100");
    CHECK(tick_value("subject_x", 0) == 0.5 && tick_value("subject_y", 0) == 0.5);
    CHECK_NEAR(tick_value("subject_coverage", 0), 2 / (19.0 * 19), 1e-7); // its front is at 9.5 m
    CHECK_NEAR(tick_value("subject_thirds", 0), sqrt(2) / 6, 1e-6);
    CHECK_NEAR(tick_value("subject_x", 70), 1 / 3.0, 1e-6);
    CHECK_NEAR(tick_value("subject_y", 70), 2 / 3.0, 1e-6);
    CHECK_NEAR(tick_value("subject_thirds", 70), 0, 1e-6);
    CHECK(isnan(tick_value("subject_x", 130)) && tick_value("subject_coverage", 130) == 0);
    // Only its left side is in the picture: a trapezium from the edge to 9.5 / 10.5 of the way
    // there.
    CHECK_NEAR(tick_value("subject_coverage", 170), (1 - 9.5 / 10.5) / 2 * (1 / 9.5 + 1 / 10.5) / 2,
               1e-6);
    CHECK_NEAR(review_figure("subject_off_screen_time"), 0.5, 1e-6);
    run_review("--size 100x100 --set camera.ortho_height=4 --to 0.5");
    CHECK_NEAR(review_figure("subject_coverage_max"), 2 / 16.0, 1e-6);
}

static void pass_behind_and_through(ScriptedTick *game) {
    game->camera.x = game->hero.x = 2 * game->time - 0.001;
}

#define BOX(name, size, place)                                                                     \
    "{'entity':'" name "','shape':'box','size':" size "}\n{'t':0,'entity':'" name "','pos':" place \
    "}\n"

TEST(time_hidden_and_time_in_geometry_follow_from_the_walls) {
    write_scripted_game(
        WITH_DEFAULTS,
        BOX("screen", "[3,9,0.01]", "[3.5,1,5]")
            BOX("block", "[2,4,4]", "[9,1,10]") "{'entity':'floor','shape':'plane','size':[99,0,"
                                                "99]}\n{'t':0,'entity':'floor'}\n"
                                                "{'entity':'roof','shape':'plane','size':[99,0,"
                                                "99]}\n{'t':0,'entity':'roof','pos':[0,9,0]}\n",
        6, pass_behind_and_through);
    run_review("--to 3.5");
    // A point 0.4 m to its side comes into sight 0.2 m before the wall's end.
    CHECK_NEAR(review_figure("subject_hidden_time"), (3 - 0.4) / 2, 0.02);
    CHECK(review_figure("in_geometry_time") == 0);
    run_review("");
    CHECK_NEAR(review_figure("in_geometry_time"), 1, 1e-6);
    run_review("--to 1 --set camera.type=fixed --set camera.pos=[-9,-2,0]");
    CHECK(review_figure("in_geometry_time") == 1); // under the floor
}

// A player's mouse, and a camera that responds to it.
typedef struct {
    double (*input)(int tick); // gives the mouse's counts
    int delay;                 // in ticks
    double half_life;          // of the camera's smoothing; 0 for none
    double goal_yaw, history[64];
} LookSimulation;

static LookSimulation player;

static double flicking_mouse(int tick) {
    return tick % 50 == 10 ? 40 + tick % 7 * 10 : 0;
}

static double sweeping_mouse(int tick) {
    return 12 * sin(tick / 25.0);
}

static double dragging_mouse(int tick) {
    return tick % 180 >= 30 && tick % 180 < 60 ? 15 : 0;
}

static double noisy_mouse(int tick) {
    return round(20 * retake_noise(3, tick / 9.0) + 2 * retake_random(4, tick));
}

// A count turns 0.1 degrees, and a full tilt of the stick 180 a second.
static void respond_with_delay(ScriptedTick *game) {
    if (!game->number)
        player.goal_yaw = 0;
    game->mouse = player.history[game->number % 64] = player.input(game->number);
    game->stick.x = game->mouse / 30;
    player.goal_yaw -=
        game->number < player.delay ? 0 : 0.1 * player.history[(game->number - player.delay) % 64];
    game->yaw += (player.goal_yaw - game->yaw) *
                 (player.half_life > 0 ? 1 - exp2(-1 / 60.0 / player.half_life) : 1);
}

TEST(a_planted_delay_is_measured_for_any_mouse_pattern) {
    double (*const mouse_patterns[])(int) = {flicking_mouse, sweeping_mouse, dragging_mouse,
                                             noisy_mouse};
    for (size_t i = 0; i < COUNT_OF(mouse_patterns); i++) {
        for (int delay = 0; delay <= 6; delay += 3) {
            player = (LookSimulation){.delay = delay, .input = mouse_patterns[i]};
            write_scripted_game(WITH_CAMERA | (delay == 6 ? WITH_STICK : WITH_MOUSE), "", 8,
                                respond_with_delay);
            run_review("--table summary");
            CHECK_NEAR(review_figure("delay_ticks"), delay, 0);
            CHECK_NEAR(review_figure("delay_time"), delay / 60.0, 1e-6);
        }
    }
    player.delay = 3;
    write_scripted_game(WITH_CAMERA | WITH_MOUSE | AT_30_HZ | WITH_ROUNDING, "", 8,
                        respond_with_delay);
    run_review("--table summary");
    CHECK(review_figure("delay_ticks") == 3 && review_figure("ticks") == 241);
    CHECK_NEAR(review_figure("delay_time"), 0.1, 1e-3);
}

static double easing_mouse(int tick) {
    return tick % 90 < 40
               ? round(30 * pow(sin(PI * (tick % 90) / 40), 2)) * (tick % 180 < 90 ? 1 : -1)
               : 0;
}

TEST(the_peak_of_a_smoothed_response_is_no_delay) {
    for (int i = 0; i < 8; i++) {
        player = (LookSimulation){
            .delay = 3 * (i % 2), .half_life = 0.015 * (1 << i / 2), .input = easing_mouse};
        write_scripted_game(WITH_CAMERA | WITH_MOUSE, "", 8, respond_with_delay);
        run_review("--table summary");
        CHECK_NEAR(review_figure("delay_ticks"), player.delay, 0);
    }
}

static void nudge_and_snap(ScriptedTick *game) {
    game->mouse = game->number == 100;
    if (game->number == 100)
        game->yaw -= 0.1;
    if (game->number == 120)
        game->yaw -= 45;
}

TEST(a_jump_is_not_taken_for_the_response_to_a_nudge) {
    write_scripted_game(WITH_DEFAULTS | WITH_MOUSE, "", 4, nudge_and_snap);
    run_review("--table summary");
    CHECK(review_figure("jumps") == 1 && review_figure("delay_ticks") == 0);
    CHECK_NEAR(review_figure("degrees_per_count"), 0.1, 1e-5);
}

static void follow_with_a_long_half_life(ScriptedTick *game) {
    game->hero.x = 5 * fmin(game->time, 4);
    game->camera.x += (game->hero.x - game->camera.x) * (1 - exp2(-1 / 60.0 / 0.5));
}

TEST(a_steady_approach_needs_no_long_rest) {
    write_scripted_game(WITH_DEFAULTS, "", 6.5, follow_with_a_long_half_life);
    run_review("--table summary");
    CHECK_NEAR(review_figure("settling_time_max"), 0.5 * log2(20), 0.005);
    run_review("--table summary --to 6");
    CHECK(review_figure("stops") == 0 && review_figure("unsettled_stops") == 1);
}

static void lock_briefly(ScriptedTick *game) {
    game->boss = (Vec3){-6, 1, 0};
    game->target = game->number >= 60 && game->number < 96 ? "boss" : NULL;
    game->yaw += game->target ? (31 - game->yaw) * (1 - exp2(-1 / 60.0)) : 0;
}

TEST(a_lock_that_ends_before_acquiring_has_no_acquire_time) {
    write_scripted_game(WITH_DEFAULTS | WITH_BOSS, "", 3, lock_briefly);
    run_review("--table summary");
    CHECK(review_figure("switches") == 1 && review_figure("unacquired_switches") == 1);
    CHECK_CONTAINS(unavailable_reason("acquire_time_max"), "no lock lasts");
}

static void shake_by_itself(ScriptedTick *game) {
    game->shake_degrees = 2 * sin(2 * PI * 5 * game->time);
}

TEST(a_games_own_shake_is_filmed_and_can_be_scaled) {
    write_scripted_game(WITH_DEFAULTS | WITH_OWN_SHAKE, "", 2, shake_by_itself);
    run_review("--table summary --set shake.scale=0.5 --set shake.decay=2");
    CHECK_NEAR(review_figure("shake_angle_max"), 1, 1e-5);
    CHECK_CONTAINS(read_text("stderr"), "shake.decay changes nothing");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'output':{'fps':20}}");
    CHECK_NEAR(degrees_between(prepared_shot_evaluate(&fixture.prepared, 1, 0).view.rotation,
                               rotation_from_degrees(0, 2, 0)),
               0, 1e-4);
    fixture_free(&fixture);
}

TEST(smoothing_is_told_from_delay) {
    double (*const mouse_patterns[])(int) = {flicking_mouse, noisy_mouse, dragging_mouse};
    for (size_t i = 0; i < COUNT_OF(mouse_patterns); i++) {
        player = (LookSimulation){
            .delay = 3, .half_life = i < 2 ? 0.03 : 0.2, .input = mouse_patterns[i]};
        write_scripted_game(WITH_CAMERA | WITH_MOUSE, "", 12, respond_with_delay);
        run_review("--table summary");
        CHECK_NEAR(review_figure("delay_ticks"), 3, 0);
    }
    CHECK_NEAR(review_figure("look_settling_time_max"), 0.2 * log2(20), 0.01);
    CHECK(review_figure("look_stops") == 4 && review_figure("look_overshoot") == 0);
}

static void ignore_the_mouse(ScriptedTick *game) {
    game->mouse = noisy_mouse(game->number);
    game->yaw = 30 * retake_noise(9, game->time * 4);
}

TEST(a_camera_that_ignores_the_mouse_has_no_delay) {
    write_scripted_game(WITH_CAMERA | WITH_MOUSE, "", 8, ignore_the_mouse);
    run_review("--table summary --dpi 800");
    CHECK_CONTAINS(unavailable_reason("delay_ticks"), "not seen to answer");
    CHECK_CONTAINS(unavailable_reason("cm_per_360"), "no rig is declared");
}

TEST(a_full_turn_is_measured_or_taken_from_the_rig) {
    player = (LookSimulation){.delay = 2, .half_life = 0.03, .input = flicking_mouse};
    write_scripted_game(WITH_CAMERA | WITH_MOUSE, "", 8, respond_with_delay);
    run_review("--table summary --dpi 800");
    CHECK_NEAR(review_figure("cm_per_360"), 3600 / 800.0 * 2.54, 0.01);
    write_scripted_game(
        WITH_CAMERA, "{'camera':'game','rig':{'mouse':{'degrees_per_count':0.022,'setting':1}}}\n",
        1, NULL);
    run_review("--dpi 400");
    CHECK_NEAR(review_figure("cm_per_360"), 103.909, 1e-3);
    run_review("");
    CHECK_CONTAINS(unavailable_reason("cm_per_360"), "--dpi");
}

static void push_the_stick(ScriptedTick *game) {
    if (game->time < 1)
        game->stick = (RetakeVec2){0.1, 0};
    else if (game->time < 2)
        game->stick = (RetakeVec2){-0.36, 0.48};
    else
        game->stick = (RetakeVec2){0.9, -0.9};
}

TEST(the_stick_has_a_raw_range_and_a_shaped_one) {
    write_scripted_game(WITH_STICK, "", 3, push_the_stick);
    run_review("--set review.dead_zone=0.2");
    CHECK(review_figure("stick_raw_min") == 0.1 && review_figure("stick_shaped_min") == 0 &&
          review_figure("stick_shaped_max") == 1);
    CHECK(review_figure("stick_x_min") == -0.36 && tick_value("stick_shaped", 90) == 0.5);
    CHECK_NEAR(review_figure("stick_raw_max"), 0.9 * sqrt(2), 1e-5);
    run_review("--set review.stick=[\"stick_y\",\"stick_x\"]");
    CHECK(review_figure("stick_x_min") == -0.9);
    CHECK_CONTAINS(unavailable_reason("stick_shaped_max"), "review.dead_zone");
    check_refused("review a.jsonl -o r.json --set review.look=stik_x", 2, "stick_x");
}

static void run_and_stop(ScriptedTick *game) {
    game->hero.x = 3 * fmin(game->time, 3);
    game->camera.x += (game->hero.x - game->camera.x) * (1 - exp2(-1 / 60.0 / 0.2));
}

TEST(a_half_life_gives_the_settling_time_that_theory_says) {
    write_scripted_game(WITH_DEFAULTS, "", 8, run_and_stop);
    run_review("");
    CHECK_NEAR(review_figure("settling_time_max"), 0.2 * log2(20), 1e-3);
    CHECK(review_figure("stops") == 1 && review_figure("overshoot") == 0);
    run_review("--set review.settled=0.02");
    CHECK_NEAR(review_figure("settling_time_mean"), 0.2 * log2(50), 1e-3);
    run_review("--set camera.type=follow --set camera.distance=50 --set camera.heading=world --set "
               "camera.half_life=0.2 --vs "
               "camera.half_life=0.4");
    CHECK_NEAR(review_figure("settling_time_max"), 0.2 * log2(20), 0.02);
    CHECK_NEAR(review_figure("vs.settling_time_max"), 0.4 * log2(20), 0.02);
    run_review("--to 3.8");
    CHECK(review_figure("unsettled_stops") == 1);
    CHECK_CONTAINS(unavailable_reason("settling_time_max"), "until the camera is at rest");
}

// A spring with a damping ratio of 0.5, let go 1 m short.
static void spring_to_rest(ScriptedTick *game) {
    const double decay = 4, frequency = 4 * sqrt(3), since = fmax(game->time - 2, 0);
    game->hero.x = 3 * fmin(game->time, 2);
    game->camera.x =
        game->hero.x -
        exp(-decay * since) * (cos(frequency * since) + decay / frequency * sin(frequency * since));
}

TEST(a_spring_overshoots_by_what_its_damping_says) {
    write_scripted_game(WITH_DEFAULTS, "", 7, spring_to_rest);
    run_review("");
    CHECK_NEAR(review_figure("overshoot"), exp(-PI / sqrt(3)), 1e-3);
    CHECK_NEAR(review_figure("overshoot_distance"), 0.163, 1e-3);
}

// The boss is 60 degrees to the left. From 1 s the camera turns to it at 120 degrees a second, and
// then the hero crosses in front of it and back.
static void switch_to_a_target(ScriptedTick *game) {
    game->fov = 90;
    game->boss = (Vec3){-10 * sqrt(3), 1, 0};
    game->target = game->number >= 60 ? "boss" : NULL;
    game->yaw = clamp(120 * (game->time - 1), 0, 60);
    double angle = (game->yaw + 15 * cos(PI * clamp(game->time - 3, 0, 2))) * RADIANS_PER_DEGREE;
    game->hero = (Vec3){-5 * sin(angle), 1, 10 - 5 * cos(angle)};
}

TEST(a_lock_on_is_timed_and_its_flips_are_counted) {
    write_scripted_game(WITH_DEFAULTS | WITH_BOSS, "", 6, switch_to_a_target);
    run_review("--size 100x100");
    // Within 0.05 of the screen is within atan(0.1).
    CHECK_NEAR(review_figure("acquire_time_max"), ceil((60 - 5.71) / 2) / 60, 1e-5);
    CHECK_NEAR(review_figure("switch_turn_speed_max"), 120, 1e-3);
    CHECK_NEAR(review_figure("target_off_screen_time"), 7 / 60.0, 0.02);
    CHECK(review_figure("switches") == 1 && review_figure("side_flips") == 2 &&
          review_figure("target_losses") == 0);
    CHECK(isnan(tick_value("target_x", 30)) && tick_value("target_x", 200) == 0.5 &&
          tick_value("target_distance", 200) == 20);
    run_review("--preset lock-on");
    CHECK(review_figure("switches") == 1 && tick_value("subject_thirds", 350) < 0.01 &&
          tick_value("target_thirds", 350) < 0.01);
}

RUN_TESTS(CASE(speed_acceleration_and_jerk_are_those_of_a_cubic),
          CASE(a_circle_accelerates_though_its_speed_is_steady),
          CASE(turning_is_counted_in_screens), CASE(shake_is_kept_apart_from_the_motion),
          CASE(the_spectrum_finds_a_games_own_shake), CASE(white_noise_has_a_flat_spectrum),
          CASE(the_subject_is_placed_and_sized_on_screen),
          CASE(time_hidden_and_time_in_geometry_follow_from_the_walls),
          CASE(a_planted_delay_is_measured_for_any_mouse_pattern),
          CASE(the_peak_of_a_smoothed_response_is_no_delay),
          CASE(a_jump_is_not_taken_for_the_response_to_a_nudge),
          CASE(a_steady_approach_needs_no_long_rest),
          CASE(a_lock_that_ends_before_acquiring_has_no_acquire_time),
          CASE(a_games_own_shake_is_filmed_and_can_be_scaled), CASE(smoothing_is_told_from_delay),
          CASE(a_camera_that_ignores_the_mouse_has_no_delay),
          CASE(a_full_turn_is_measured_or_taken_from_the_rig),
          CASE(the_stick_has_a_raw_range_and_a_shaped_one),
          CASE(a_half_life_gives_the_settling_time_that_theory_says),
          CASE(a_spring_overshoots_by_what_its_damping_says),
          CASE(a_lock_on_is_timed_and_its_flips_are_counted))
