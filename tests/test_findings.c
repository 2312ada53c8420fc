// Planted faults are all found, and what only looks like one is not.
#include "review_report.h"
#include "scripted_game.h"

#define FAULT_GAME_PARTS (WITH_DEFAULTS | WITH_MOUSE | WITH_BOSS)

TEST(a_clean_recording_raises_none) {
    write_scripted_game(FAULT_GAME_PARTS, FAULTS_WALL, 20, step_without_faults);
    run_review("--table findings");
    CHECK(review_figure("findings") == 0 && review_figure("turn_speed_max") > 1100 &&
          json_array_size(review_json("findings")) == 0);
    CHECK(review_figure("walls") == 0 && review_figure("hitches") == 0 &&
          review_figure("target_losses") == 0);
    run_review("--table findings --speed 0.25 --to 2");
    CHECK(review_figure("findings") == 0);
    CHECK(run_shell("for game in arena rally coop; do $RETAKE review -q $SOURCE/replays/$game.take "
                    "--limit findings=0 || exit 1; done") == 0);
}

TEST(each_planted_fault_is_found_once) {
    write_scripted_game(FAULT_GAME_PARTS, FAULTS_WALL, 20, step_with_faults);
    run_review("--table findings");
    CHECK(finding_value("jump", "world_time") == 2);
    CHECK_NEAR(finding_value("jump", "size"), 16, 0.5);
    CHECK(finding_value("subject_lost", "world_time") == 4 &&
          finding_value("subject_lost", "size") == 1);
    CHECK(finding_value("target_lost", "world_time") == 6 &&
          finding_value("target_lost", "size") == 0.5);
    double outside = 2 * asin(sqrt(3.5 / 4)) / PI; // seconds until it reaches the wall
    CHECK_NEAR(finding_value("wall", "world_time"), 7 + outside, 1 / 60.0);
    CHECK_NEAR(finding_value("wall", "size"), 2 - 2 * outside, 1 / 60.0);
    CHECK_NEAR(finding_value("jitter", "world_time"), 11, 0.04);
    CHECK_NEAR(finding_value("jitter", "size"), 0.5, 0.08);
    CHECK_NEAR(finding_value("jitter", "seconds"), 0.75, 0.04);
    CHECK(finding_value("pinned_shake", "world_time") == 13);
    CHECK_NEAR(finding_value("pinned_shake", "size"), 1.1, 1e-5);
    CHECK(finding_value("hitch", "world_time") == 16 && finding_value("hitch", "size") == 0.2);
    CHECK(review_figure("findings") == 7 && review_figure("delay_ticks") == 0);
    for (size_t i = 1; i < 7; i++)
        CHECK(json_number_value(
                  json_object_get(json_array_get(review_json("findings"), i), "severity")) <=
              json_number_value(
                  json_object_get(json_array_get(review_json("findings"), i - 1), "severity")));
    CHECK_CONTAINS(read_text("r.json"), "The subject \\\"hero\\\" is off screen for 1.00 s.");
}

TEST(a_paths_subject_is_what_its_keys_look_at) {
    write_text("a.jsonl",
               "{'retake_log':1}\n{'entity':'a','shape':'box'}\n{'entity':'b','shape':'box'}\n"
               "{'t':0,'entity':'a','pos':[-20,1,0]}\n{'t':0,'entity':'b','pos':[20,1,0]}\n"
               "{'t':6,'entity':'b','pos':[20,1,0]}\n");
    write_text("s.json", "{'camera':{'type':'path','keys':[{'at':1,'pos':[0,1,5],'look_at':'a'},"
                         "{'at':3,'look_at':'b'},{'at':5,'pos':[1,1,5]}]}}");
    run_review("--shot s.json");
    CHECK(review_figure("findings") == 0 && review_figure("subject_off_screen_time") == 0);
    CHECK_NEAR(tick_value("subject_distance", 30), hypot(20, 5), 1e-3);
    CHECK_NEAR(tick_value("subject_distance", 330), hypot(19, 5), 1e-3);
    run_review("--shot s.json --subject a");
    CHECK(review_figure("subject_losses") == 1 && review_figure("subject_off_screen_time") > 4);
}

TEST(an_orthographic_picture_jumps_by_its_height) {
    write_text("a.jsonl", "{'retake_log':1}\n");
    for (int tick = 0; tick < 180; tick++)
        append_text("a.jsonl", "{'t':%.17g,'camera':'game','pos':[%d,0,100],'ortho_height':%d}\n",
                    tick / 60.0, tick < 120 ? 0 : 4, tick < 60 ? 10 : 20);
    run_review("--table ticks");
    CHECK(review_figure("jumps") == 2 && unavailable_reason("fov_max"));
    CHECK_NEAR(tick_value("jump", 120), atan(0.4 * tan(PI / 6)) / RADIANS_PER_DEGREE, 1e-3);
}

TEST(clips_do_not_give_a_replay_a_camera) {
    write_scripted_game(WITH_SUBJECT, "", 2, step_without_faults);
    write_text("s.json", "{'replay':'a.jsonl','clips':[{'to':1},{'from':1}]}");
    CHECK(run_retake("review s.json --limit jumps=0") == 3);
    CHECK(run_retake("review s.json --limit jumps=0 --set camera.type=follow") == 0);
}

TEST(thresholds_are_settings) {
    write_scripted_game(FAULT_GAME_PARTS, FAULTS_WALL, 20, step_with_faults);
    write_text("lax.json",
               "{'review':{'jump':17,'lost':1.1,'wall':0.6,'jitter':0.6,'pinned':1.2,'hitch':13}}");
    run_review("--table summary --preset lax.json");
    CHECK(review_figure("findings") == 0);
}

// What happens on tick 60.
typedef struct {
    double turn, step, zoom, mouse;
    bool cuts;    // the game declares a cut
    bool returns; // the change is undone on the next tick
} SuddenChange;

static SuddenChange sudden;

// The hero goes from rest to 60 m/s in one tick, which is no jump.
static void do_something_sudden(ScriptedTick *game) {
    bool is_now = game->number == 60, is_after = is_now || (game->number > 60 && !sudden.returns);
    game->hero.z = -60 * fmax(game->time - 0.5, 0);
    game->camera = (Vec3){is_after * sudden.step, 1, game->hero.z + 10};
    game->mouse = game->number == 20 ? 30 : is_now * sudden.mouse;
    game->yaw = is_after * sudden.turn - (game->number >= 20) * 3;
    game->fov = 60 + is_after * sudden.zoom;
    game->is_cut = is_now && sudden.cuts;
}

TEST(a_jump_is_what_neither_input_nor_a_cut_explains) {
    const struct {
        SuddenChange change;
        double size; // of the expected jump, or 0 for none
    } cases[] = {{{0}},
                 {{.turn = 9.9}},
                 {{.turn = 10.1}, 10.1},
                 {{.turn = 25, .returns = true}, 25},
                 {{.turn = 25, .cuts = true}},
                 {{.turn = 25, .mouse = -250}},
                 {{.step = 1.7}},
                 {{.step = 10}, 45},
                 {{.step = 10, .cuts = true}},
                 {{.zoom = -20}, 20}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sudden = cases[i].change;
        write_scripted_game(WITH_DEFAULTS | WITH_MOUSE, "", 2, do_something_sudden);
        run_review("--table findings");
        CHECK_NEAR(review_figure("jumps"), cases[i].size > 0, 0);
        if (cases[i].size > 0)
            CHECK_NEAR(finding_value("jump", "size"), cases[i].size, 1e-3);
    }
}

static void twitch_as_it_jumps(ScriptedTick *game) {
    game->mouse = round(8 * sin(game->time * 5));
    game->yaw += -0.1 * game->mouse + (game->number == 200 ? -20 : 0);
}

TEST(a_little_input_does_not_excuse_a_large_turn) {
    write_scripted_game(WITH_CAMERA | WITH_MOUSE, "", 6, twitch_as_it_jumps);
    run_review("--table findings");
    CHECK(finding_value("jump", "tick") == 200 && review_figure("delay_ticks") == 0);
}

static void drive_steadily(ScriptedTick *game) {
    game->hero.z = -40 * game->time;
    game->camera.z = game->hero.z + 4;
}

static void drive_at_an_uneven_rate(ScriptedTick *game) {
    game->time += game->number ? 0.005 * retake_random(1, game->number) : 0;
    drive_steadily(game);
}

static void drop_ticks_in_a_pan(ScriptedTick *game) {
    game->yaw = 200 * game->time;
    game->is_dropped = game->number == 30 || (game->number > 60 && game->number < 120);
}

TEST(rounded_and_uneven_times_are_no_fault) {
    write_scripted_game(WITH_DEFAULTS | WITH_ROUNDING, "", 3, drive_steadily);
    run_review("--table summary");
    CHECK(review_figure("findings") == 0);
    write_scripted_game(WITH_DEFAULTS, "", 3, drive_at_an_uneven_rate);
    run_review("--table summary");
    CHECK(review_figure("findings") == 0);
    CHECK_NEAR(review_figure("speed_max"), 40, 1e-3);
    write_scripted_game(WITH_CAMERA, "", 3, drop_ticks_in_a_pan);
    run_review("--table findings");
    CHECK(review_figure("findings") == 1 && finding_value("hitch", "size") == 1);
}

// Physics at 50 Hz, shown at 60 with no interpolation.
static void let_the_hero_judder(ScriptedTick *game) {
    game->camera.x = 8 * game->time;
    game->hero.x = 8 * floor(50 * game->time + 1e-9) / 50;
}

static void tremble_with_the_mouse(ScriptedTick *game) {
    game->mouse = round(10 * retake_random(2, game->number));
    game->yaw -= 0.1 * game->mouse;
}

static double sway_hertz;

static void sway(ScriptedTick *game) {
    game->camera.y = 1 + 10 * tan(0.4 * RADIANS_PER_DEGREE) * sin(2 * PI * sway_hertz * game->time);
}

TEST(jitter_is_quick_and_is_not_the_players) {
    write_scripted_game(WITH_DEFAULTS, "", 2, let_the_hero_judder);
    run_review("--table findings");
    CHECK(finding_value("jitter", "seconds") > 0.5);
    CHECK_CONTAINS(read_text("stdout"), "The subject \"hero\" jitters on screen");
    write_scripted_game(WITH_DEFAULTS | WITH_MOUSE, "", 3, tremble_with_the_mouse);
    run_review("--table summary");
    CHECK(review_figure("jitters") == 0);
    for (int hertz = 2; hertz < 20; hertz += hertz < 10 ? 8 : 5) {
        sway_hertz = hertz;
        write_scripted_game(WITH_DEFAULTS, "", 2, sway);
        run_review("--table summary");
        CHECK_NEAR(review_figure("jitter_max"), hertz > 7 ? 0.4 : 0, 0.06); // ticks miss the peaks
    }
}

static void look_from_its_eyes(ScriptedTick *game) {
    game->camera = (Vec3){0, 1.7, -0.1};
}

TEST(a_first_person_view_has_not_lost_its_subject) {
    write_scripted_game(WITH_DEFAULTS, FAULTS_WALL, 1, look_from_its_eyes);
    run_review("");
    CHECK(review_figure("findings") == 0 && review_figure("walls") == 0);
    CHECK_CONTAINS(unavailable_reason("subject_losses"), "own eyes");
}

TEST(keys_are_not_ticks_and_clips_are_cuts) {
    write_text("a.jsonl", "{'retake_log':1}\n{'t':0,'camera':'game','pos':[0,0,0]}\n{'t':1,'camera'"
                          ":'game','rot':[0,0.7071,0,0.7071]}\n"
                          "{'t':2,'camera':'game','pos':[9,0,0]}\n{'t':3,'camera':'game'}\n{'t':5,'"
                          "camera':'game','pos':[0,0,0]}\n");
    run_review("");
    CHECK(review_figure("ticks") == 301 && review_figure("findings") == 0);
    CHECK_CONTAINS(unavailable_reason("hitches"), "keys");
    write_text("two.json", "{'clips':[{'from':3,'to':4},{'from':1,'to':0}]}");
    run_review("--shot two.json");
    CHECK(review_figure("ticks") == 121 && review_figure("findings") == 0 &&
          tick_value("cut", 60) == 1 && tick_value("world_time", 90) == 0.5);
}

RUN_TESTS(CASE(a_clean_recording_raises_none), CASE(each_planted_fault_is_found_once),
          CASE(a_paths_subject_is_what_its_keys_look_at),
          CASE(an_orthographic_picture_jumps_by_its_height),
          CASE(clips_do_not_give_a_replay_a_camera), CASE(thresholds_are_settings),
          CASE(a_jump_is_what_neither_input_nor_a_cut_explains),
          CASE(a_little_input_does_not_excuse_a_large_turn),
          CASE(rounded_and_uneven_times_are_no_fault), CASE(jitter_is_quick_and_is_not_the_players),
          CASE(a_first_person_view_has_not_lost_its_subject),
          CASE(keys_are_not_ticks_and_clips_are_cuts))
