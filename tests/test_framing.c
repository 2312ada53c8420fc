// What a follow camera does about jumps, dead zones, groups and points of interest; and presets.
#include "views.h"

#include <glib.h>

static void write_runner(const char *lines, Vec3 (*hero)(double), double seconds) {
    start_log(",'subject':'hero'", "{'entity':'hero','shape':'box','size':[1,2,1]}\n");
    append_text("a.jsonl", "%s", lines);
    add_motion("hero", seconds, hero);
}

// A jump of 1.25 m at 1 s; one at 3 s on to a ledge 1.05 m up; and at 7 s a fall of 5 m.
static Vec3 jumping(double t) {
    double hop = t < 3 ? clamp(t - 1, 0, 1) : fmin(t - 3, 0.7);
    double fall = clamp(t - 7, 0, 1);
    return (Vec3){2 * t, 5 * hop * (1 - hop) - 5 * fall * fall, 0};
}

TEST(a_jump_aware_camera_waits_for_the_landing_and_follows_a_fall) {
    write_runner("", jumping, 10);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'jump_height':2,'distance':9,'height':0,'up_half_life':0.2,"
                 "'down_half_life':0.02}}");
    for (int frame = 0; frame <= 108; frame++)
        CHECK_NEAR(view_at(&fixture, frame).position.y, 0, 0.02);
    CHECK_NEAR(view_at(&fixture, 180).position.y, 1.05, 0.01);
    CHECK_NEAR(view_at(&fixture, 234).position.y, jumping(7.8).y, 0.3);
    fixture_free(&fixture);
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'jump_height':0.5,'distance':9,'height':0,'half_life':0}}");
    CHECK_NEAR(view_at(&fixture, 45).position.y, 0.75, 0.01);
    fixture_free(&fixture);
}

// Hops without a pause. The hop at 3 s lands on a ledge 1.05 m up.
static Vec3 bouncing(double t) {
    const bool is_on_ledge = t >= 3.7;
    double hop = fmod(is_on_ledge ? t - 3.7 : t, 1);
    return (Vec3){2 * t, 5 * hop * (1 - hop) + (is_on_ledge ? 1.05 : 0), 0};
}

TEST(a_bounce_is_a_landing) {
    write_runner("", bouncing, 20);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'camera':{'jump_height':3,'distance':9,'height':0}}");
    for (int frame = 0; frame < 590; frame++)
        CHECK((frame > 108 && frame < 120) ||
              fabs(view_at(&fixture, frame).position.y - (frame < 120 ? 0 : 1.05)) < 0.02);
    fixture_free(&fixture);
}

static Vec3 out_and_back(double t) {
    return (Vec3){0.2 * sin(t), 0, 7 * (3 - fabs(t - 3))};
}

TEST(a_subject_that_runs_at_the_camera_never_spins_it_round) {
    write_runner("", out_and_back, 6);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'half_life':0.3},'clips':[{},{'camera':{'distance':0,"
                 "'height':20}}]}");
    for (int frame = 0; frame < 360; frame++) {
        CHECK(quat_rotate(view_at(&fixture, frame).rotation, (Vec3){1, 0, 0}).x < -0.99);
        CHECK(frame_position_error(entity_on_screen(&fixture, frame, "hero"), 0.5, 0.5) < 0.2);
    }
    fixture_free(&fixture);
}

TEST(a_subject_that_grows_in_is_framed_for_its_full_size) {
    start_log("", "{'entity':'hero','shape':'box','size':[1,2,2]}\n"
                  "{'t':0,'entity':'hero','scale':[0.01,0.01,0.01]}\n"
                  "{'t':0.2,'entity':'hero','scale':[2,2,2]}\n"
                  "{'t':5,'entity':'hero'}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{}");
    CHECK_NEAR(view_at(&fixture, 90).position.z, -1.35 * 6, 1e-9);
    fixture_free(&fixture);
}

static Vec3 falling(double t) {
    return (Vec3){0, -4.9 * t * t, 0};
}

TEST(a_long_fall_or_a_shaken_long_lens_keeps_its_subject) {
    write_runner("{'t':0,'trauma':1}\n", falling, 5);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'clips':[{'camera':{'type':'third_person'}},{'camera':{'type':'fixed',"
                 "'pos':[0,2,100],'coverage':0.1}}]}");
    for (int frame = 0; frame < 300; frame++)
        CHECK(frame_position_error(entity_on_screen(&fixture, frame, "hero"), 0.5, 0.5) < 0.4);
    fixture_free(&fixture);
}

static Vec3 up_then_down(double t) {
    return (Vec3){0, t > 1 && t < 9 ? 2 : 0, 0};
}

TEST(rising_and_falling_have_their_own_half_lives) {
    write_runner("", up_then_down, 12);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'distance':9,'height':0,'up_half_life':0.5,'down_half_life':0.1}}");
    CHECK_NEAR(view_at(&fixture, 45).position.y, 1, 0.02);
    // The subject fell between two ticks, 0.208 s before this frame.
    CHECK_NEAR(view_at(&fixture, 276).position.y, 2 * exp2(-0.208 / 0.1), 0.02);
    fixture_free(&fixture);
}

static Vec3 fidgeting_then_leaving(double t) {
    return (Vec3){t < 4 ? 0.5 * sin(2 * PI * t) : 3 * (t - 4), 0, 0};
}

TEST(the_subject_moves_freely_in_the_dead_zone_and_pushes_its_edge) {
    write_runner("", fidgeting_then_leaving, 10);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'dead_zone':0.2,'distance':9,'height':0,'half_life':0,"
                 "'recenter_half_life':10}}");
    for (int frame = 0; frame < 120; frame++)
        CHECK_VEC(view_at(&fixture, frame).position, 0, 0, -9, 0.02);
    CHECK(frame_position_error(entity_on_screen(&fixture, 240, "hero"), 0.4, 0.5) < 0.001);
    fixture_free(&fixture);
    // The subject leaves to the left.
    fixture_open(&fixture, "a.jsonl", "{'camera':{'lead':0.15,'half_life':0}}");
    CHECK(frame_position_error(entity_on_screen(&fixture, 240, "hero"), 0.65, 0.5) < 0.001);
    fixture_free(&fixture);
}

static Vec3 running(double t) {
    return (Vec3){0, 0, 4 * t};
}

TEST(a_point_of_interest_pulls_only_within_its_radius_and_never_jumps) {
    write_runner("{'entity':'chest','shape':'box','interest':{'inner':8,'outer':14}}\n"
                 "{'t':0,'entity':'chest','pos':[6,0,40]}\n",
                 running, 20);
    static const struct {
        const char *interest;
        double camera_x; // when the subject is beside the chest
        bool backs_off;
    } cases[] = {
        {.interest = "'pull':1,'zoom':0", .camera_x = 3}, // half way to the chest
        {.interest = "'pull':0,'zoom':1", .camera_x = 0, .backs_off = true},
        {.interest = "'pull':1,'zoom':0,'points':[{'entity':'chest','inner':8,'importance':0.5}]",
         .camera_x = 2},
        {.interest = "'recorded':false,"
                     "'points':[{'pos':[-6,0,40],'inner':8,'outer':14,'pull':0.5,'zoom':0}]",
         .camera_x = -2},
        {.interest = "'recorded':false", .camera_x = 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ShotFixture fixture;
        char *shot = rt_format("{'camera':{'distance':6,'height':0,'half_life':0},'interest':{%s}}",
                               cases[i].interest);
        fixture_open(&fixture, "a.jsonl", shot);
        free(shot);
        CHECK_VEC(view_at(&fixture, 30).position, 0, 0, 4 - 6, 1e-9);
        CHECK_VEC(view_at(&fixture, 570).position, 0, 0, 76 - 6, 1e-9);
        Vec3 position = view_at(&fixture, 300).position;
        CHECK_NEAR(position.x, cases[i].camera_x, 1e-6);
        CHECK((position.z < 40 - 6.001) == cases[i].backs_off);
        CHECK(!cases[i].backs_off ||
              frame_position_error(entity_on_screen(&fixture, 300, "chest"), 0.5, 0.5) <= 0.4);
        CHECK(largest_camera_step(&fixture).metres < 0.5);
        fixture_free(&fixture);
    }
}

static Vec3 diverging(double t) {
    return (Vec3){2 + 4 * t, 0, 4 * t + 3};
}

TEST(a_group_never_leaves_the_frame_but_a_secondary_entity_may) {
    write_runner("{'entity':'friend','shape':'box'}\n", running, 30);
    add_motion("friend", 30, diverging);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'camera':{'group':['friend']}}");
    for (int frame = 0; frame < 900; frame++) {
        double furthest =
            fmax(frame_position_error(entity_on_screen(&fixture, frame, "hero"), 0.5, 0.5),
                 frame_position_error(entity_on_screen(&fixture, frame, "friend"), 0.5, 0.5));
        CHECK(furthest <= 0.41 && (frame < 300 || furthest > 0.35)); // they fill 0.8 of the frame
    }
    fixture_free(&fixture);
    fixture_open(&fixture, "a.jsonl", "{'camera':{'secondary':'friend','max_distance':20}}");
    for (int frame = 0; frame < 900; frame++) {
        CHECK(frame_position_error(entity_on_screen(&fixture, frame, "hero"), 0.5, 0.5) <= 0.401);
        CHECK(frame > 120 ||
              frame_position_error(entity_on_screen(&fixture, frame, "friend"), 0.5, 0.5) < 0.45);
    }
    CHECK(vec_distance(view_at(&fixture, 890).position, entity_position(&fixture, 890, "hero")) <
          5);
    fixture_free(&fixture);
}

TEST(vertical_keeps_a_subject_that_a_narrow_picture_would_lose) {
    write_runner("{'t':0,'camera':'game','pos':[6,0,10],'fov':50}\n", up_then_down, 1);
    ShotFixture wide, cropped, refitted;
    fixture_open(&wide, "a.jsonl", "{}");
    fixture_open(&cropped, "a.jsonl", "{'output':{'size':'1080x1920'}}");
    fixture_open(&refitted, "a.jsonl", "{'presets':['vertical']}");
    CHECK(entity_on_screen(&cropped, 0, "hero").x < 0);
    CHECK(frame_position_error(entity_on_screen(&refitted, 0, "hero"),
                               entity_on_screen(&wide, 0, "hero").x, 0.5) < 1e-9);
    fixture_free(&wide);
    fixture_free(&cropped);
    fixture_free(&refitted);
}

TEST(the_shipped_shots_solve_and_report_each_choice_once) {
    static const char *const names[] = {"demo", "arena", "rally", "coop"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        CHECK(run_retake("camera " SOURCE_ROOT "/replays/%s.json -o c.csv", names[i]) == 0);
        CHECK(run_shell("! grep -qi nan c.csv && [ $(grep -c following stderr) = 1 ]") == 0);
    }
}

TEST(every_preset_is_listed_and_keeps_each_shipped_replays_subject_in_frame) {
    static const struct {
        const char *path, *subject;
    } replays[] = {{SOURCE_ROOT "/replays/arena.take", "hero"},
                   {SOURCE_ROOT "/replays/rally.take", "car"},
                   {SOURCE_ROOT "/replays/coop.take", "p1"}};
    CHECK(run_retake("presets") == 0);
    for (const EmbeddedFile *preset = preset_files; preset->name; preset++) {
        char *listed = rt_format("^%s +[A-Z0-9]", preset->name);
        CHECK(g_regex_match_simple(listed, read_text("stdout"), G_REGEX_MULTILINE, 0));
        free(listed);
        for (size_t i = 0; i < COUNT_OF(replays); i++) {
            ShotFixture fixture;
            char *shot = rt_format("{'presets':['%s'],'output':{'fps':5}}", preset->name);
            fixture_open(&fixture, replays[i].path, shot);
            free(shot);
            int body = scene_find_body(fixture.scene, replays[i].subject, &test_report);
            int off_screen_frames = 0;
            Box bounds = scene_body_bounds(fixture.scene, body);
            for (int frame = 0; frame < frame_count(&fixture); frame++) {
                Vec3 top = vec_add(entity_position(&fixture, frame, replays[i].subject),
                                   (Vec3){0, 0.75 * bounds.max.y, 0});
                off_screen_frames +=
                    frame_position_error(point_on_screen(&fixture, frame, top), 0.5, 0.5) > 0.5;
            }
            if (off_screen_frames)
                fail_msg("%s loses %s in %d frames", preset->name, replays[i].subject,
                         off_screen_frames);
            fixture_free(&fixture);
        }
    }
}

RUN_TESTS(CASE(a_jump_aware_camera_waits_for_the_landing_and_follows_a_fall),
          CASE(a_bounce_is_a_landing), CASE(a_subject_that_runs_at_the_camera_never_spins_it_round),
          CASE(a_subject_that_grows_in_is_framed_for_its_full_size),
          CASE(a_long_fall_or_a_shaken_long_lens_keeps_its_subject),
          CASE(rising_and_falling_have_their_own_half_lives),
          CASE(the_subject_moves_freely_in_the_dead_zone_and_pushes_its_edge),
          CASE(a_point_of_interest_pulls_only_within_its_radius_and_never_jumps),
          CASE(a_group_never_leaves_the_frame_but_a_secondary_entity_may),
          CASE(vertical_keeps_a_subject_that_a_narrow_picture_would_lose),
          CASE(the_shipped_shots_solve_and_report_each_choice_once),
          CASE(every_preset_is_listed_and_keeps_each_shipped_replays_subject_in_frame))
