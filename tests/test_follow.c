// How the follow and fixed cameras track one subject: their aim, damping, heading and cuts.
#include "views.h"

// The hero circles at 20 m/s, facing where it goes; a crate stands still. At 6 s it jumps 500 m.
static void write_circling(void) {
    write_text("a.jsonl", "{'retake_log':1,'seed':3}\n"
                          "{'entity':'crate','shape':'box'}\n"
                          "{'entity':'hero','shape':'box'}\n"
                          "{'t':0,'entity':'crate'}\n"
                          "{'t':2,'trauma':0.8}\n");
    for (int i = 0; i <= 240; i++) {
        double t = i / 30.0;
        append_text("a.jsonl",
                    "{'t':%.17g,'entity':'hero','pos':[%f,0,%f],'rot':[0,%f,0,%f],'teleport':%s}\n",
                    t, -20 * cos(t) + (i >= 180 ? 500 : 0), 20 * sin(t), sin(t / 2), cos(t / 2),
                    i == 180 ? "true" : "false");
    }
}

static void check_is_level_and_aims_at(View view, Vec3 point) {
    Vec3 eye_direction =
        vec_normalize(quat_rotate(quat_inverse(view.rotation), vec_sub(point, view.position)));
    CHECK_VEC(eye_direction, 0, 0, -1, 1e-9);
    CHECK_NEAR(quat_rotate(view.rotation, (Vec3){1, 0, 0}).y, 0, 1e-12);
}

TEST(follow_picks_what_moves_and_aims_at_it_however_damped) {
    write_circling();
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'camera':{'half_life':2},'shake':{'scale':0}}");
    for (int frame = 0; frame < 240; frame += 7)
        check_is_level_and_aims_at(view_at(&fixture, frame),
                                   pose_at(fixture.take, "hero", frame / 30.0).position);
    fixture_free(&fixture);
}

TEST(follow_is_the_same_at_any_frame_rate_and_in_any_clips) {
    write_circling();
    ShotFixture slow, fast;
    fixture_open(&slow, "a.jsonl", "{'output':{'fps':24}}");
    fixture_open(&fast, "a.jsonl",
                 "{'output':{'fps':144},'clips':[{'from':8,'to':4},{'from':0,'to':4}]}");
    for (int64_t i = 0; i < 64; i++) {
        int64_t eighth = i * 37 % 64; // eighths of a second are exact in both
        View a = view_at(&slow, 3 * eighth);
        View b = view_at(&fast, 18 * (eighth > 32 ? 64 - eighth : 32 + eighth));
        assert_memory_equal(&a, &b, sizeof a);
    }
    fixture_free(&slow);
    fixture_free(&fast);
}

TEST(follow_is_the_same_at_60_fps) {
    write_circling();
    ShotFixture slow, fast;
    fixture_open(&slow, "a.jsonl", "{'output':{'fps':24},'camera':{'half_life':0.4}}");
    fixture_open(&fast, "a.jsonl", "{'output':{'fps':60},'camera':{'half_life':0.4}}");
    for (int64_t twelfth = 0; twelfth < 96; twelfth++) {
        View a = view_at(&slow, 2 * twelfth);
        View b = view_at(&fast, 5 * twelfth);
        assert_memory_equal(&a, &b, sizeof a);
    }
    fixture_free(&slow);
    fixture_free(&fast);
}

TEST(a_half_life_halves_the_lag) {
    write_text("a.jsonl", "{'retake_log':1}\n"
                          "{'entity':'a','shape':'box'}\n"
                          "{'t':0,'entity':'a'}\n"
                          "{'t':1,'entity':'a'}\n"
                          "{'t':1.001,'entity':'a','pos':[8,0,0]}\n"
                          "{'t':9,'entity':'a'}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'camera':{'half_life':0.5,'distance':6,'height':2}}");
    CHECK_VEC(view_at(&fixture, 15).position, 0, 2, -6, 1e-12);
    CHECK_VEC(view_at(&fixture, 45).position, 4, 2, -6, 1e-3);
    CHECK_VEC(view_at(&fixture, 60).position, 6, 2, -6, 1e-3);
    fixture_free(&fixture);
}

TEST(follow_cuts_when_its_subject_teleports) {
    write_circling();
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{}");
    for (int frame = 170; frame < 190; frame++) {
        for (int side = -1; side <= 1; side++) {
            // These are the ends and the middle of a 720 degree shutter.
            View view = prepared_shot_evaluate(&fixture.prepared, frame, side / 30.0).view;
            CHECK(vec_distance(view.position,
                               pose_at(fixture.take, "hero", frame / 30.0).position) < 5);
        }
    }
    fixture_free(&fixture);
}

TEST(follow_stays_behind_a_rolling_ball) {
    write_text("a.jsonl", "{'retake_log':1}\n"
                          "{'entity':'a','shape':'sphere'}\n"
                          "{'t':0,'entity':'a','spin':[0,0,-720]}\n"
                          "{'t':9,'entity':'a','pos':[54,0,0]}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'camera':{'half_life':0,'distance':4,'height':1}}");
    for (int frame = 90; frame < 120; frame++)
        CHECK_VEC(view_at(&fixture, frame).position, frame / 5.0 - 4, 1, 0, 0.01);
    fixture_free(&fixture);
}

TEST(follow_keeps_its_heading_when_the_ball_stops) {
    write_text("a.jsonl", "{'retake_log':1}\n"
                          "{'entity':'a','shape':'sphere'}\n"
                          "{'t':0,'entity':'a','spin':[0,0,-720]}\n"
                          "{'t':2,'entity':'a','pos':[12,0,0],'spin':[0,0,0]}\n"
                          "{'t':30,'entity':'a'}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'camera':{'distance':4,'height':1}}");
    for (int frame = 90; frame < 900; frame += 50)
        CHECK_VEC(view_at(&fixture, frame).position, 8, 1, 0, 0.01);
    fixture_free(&fixture);
}

TEST(a_subject_that_is_gone_keeps_its_last_position_in_any_frame_order) {
    write_text("a.jsonl", "{'retake_log':1}\n"
                          "{'entity':'a','shape':'box'}\n"
                          "{'t':0,'entity':'a','anim':'run'}\n"
                          "{'t':3,'entity':'a','pos':[9,0,0],'gone':true}\n"
                          "{'t':30,'entity':'a','pos':[-50,0,0]}\n");
    for (int second = 0; second <= 40; second++)
        append_text("a.jsonl", "{'t':%d,'input':'tick','value':0}\n", second);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'from':0,'output':{'fps':1}}");
    for (int i = 1; i < 36; i++) {
        int frame = 4 + i * 17 % 36;
        CHECK_NEAR(view_at(&fixture, frame).position.x, frame < 30 ? 9 : -50, 1e-9);
    }
    const double *animation =
        rt_sample_latest_row(fixture.take, rt_take_find(fixture.take, KIND_ANIMATION, "a"), 20);
    CHECK(animation && row_flags(animation) == ROW_FLAG_GONE);
    fixture_free(&fixture);
}

TEST(fixed_aims_at_an_entity_a_point_or_straight_down) {
    write_circling();
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'type':'fixed','pos':[1,9,3]},'to':1,"
                 "'clips':[{'camera':{'look_at':'hero'}},{'camera':{'look_at':[1,0,3]}},"
                 "{'camera':{'rot':[0,1,0,0],'fov':30}}]}");
    check_is_level_and_aims_at(view_at(&fixture, 15), pose_at(fixture.take, "hero", 0.5).position);
    check_is_level_and_aims_at(view_at(&fixture, 45), (Vec3){1, 0, 3});
    CHECK(view_at(&fixture, 75).rotation.y == 1 && view_at(&fixture, 75).fov_degrees == 30);
    CHECK_VEC(view_at(&fixture, 75).position, 1, 9, 3, 0);
    fixture_free(&fixture);
}

RUN_TESTS(CASE(follow_picks_what_moves_and_aims_at_it_however_damped),
          CASE(follow_is_the_same_at_any_frame_rate_and_in_any_clips),
          CASE(follow_is_the_same_at_60_fps), CASE(a_half_life_halves_the_lag),
          CASE(follow_cuts_when_its_subject_teleports), CASE(follow_stays_behind_a_rolling_ball),
          CASE(follow_keeps_its_heading_when_the_ball_stops),
          CASE(a_subject_that_is_gone_keeps_its_last_position_in_any_frame_order),
          CASE(fixed_aims_at_an_entity_a_point_or_straight_down))
