// A clip's time map: ramps, stops, wavers, times named by events, trimming, and their effect on
// shake.
#include "views.h"

static void open_shot(ShotFixture *fixture, const char *shot) {
    start_log(",'seed':7",
              "{'entity':'hero','shape':'box'}\n{'entity':'boss','shape':'box'}\n"
              "{'t':0,'entity':'hero'}\n{'t':10,'entity':'hero','pos':[10,0,0]}\n"
              "{'t':0,'entity':'boss','pos':[0,0,-9]}\n"
              "{'t':0,'camera':'game','pos':[5,0,10]}\n{'t':2,'trauma':0.4}\n{'t':5,'trauma':0.9}\n"
              "{'t':2,'event':'hit','entity':'boss'}\n{'t':5,'event':'hit','entity':'hero'}\n"
              "{'t':7,'event':'hit','entity':'boss'}\n{'t':8,'event':'lap-2'}\n");
    fixture_open(fixture, "a.jsonl", shot);
}

// World seconds per film second.
static double speed_at(const ShotFixture *fixture, int64_t frame) {
    const double step = 1e-5;
    const double before = prepared_shot_world_time(&fixture->prepared, frame, -step).time;
    const double after = prepared_shot_world_time(&fixture->prepared, frame, step).time;
    return (after - before) / (2 * step);
}

static bool views_are_equal(View a, View b) {
    return vec_distance(a.position, b.position) == 0 && a.fov_degrees == b.fov_degrees &&
           a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y &&
           a.rotation.z == b.rotation.z;
}

TEST(a_ramp_eases_between_speeds_and_keeps_their_length) {
    ShotFixture fixture;
    open_shot(&fixture, "{'to':4,'ramps':[{'at':2,'speed':0.25,'ease':1}]}");
    assert_int_equal(frame_count(&fixture), 300); // 2 s, and then 8
    CHECK_NEAR(speed_at(&fixture, 44), 1, 1e-6);
    CHECK_NEAR(speed_at(&fixture, 60), 0.625, 1e-6);
    CHECK_NEAR(speed_at(&fixture, 76), 0.25, 1e-6);
    CHECK_NEAR(world_time_at(&fixture, 180), 3, 1e-12);
    for (int frame = 2; frame < 300; frame++)
        CHECK_NEAR(speed_at(&fixture, frame) - speed_at(&fixture, frame - 1), -0.019, 0.0191);
    fixture_free(&fixture);
}

TEST(bullet_time_stops_for_all_of_its_hold_and_adds_hold_and_ease) {
    ShotFixture fixture;
    open_shot(&fixture, "{'from':4,'to':6,'bullet_time':[{'at':5,'hold':2,'ease':0.4}]}");
    assert_int_equal(frame_count(&fixture), 132);
    CHECK_NEAR(world_time_at(&fixture, 24), 4.8, 1e-12); // 0.4 s of slowing covers 0.2 s
    CHECK(world_time_at(&fixture, 35) < 5 && world_time_at(&fixture, 97) > 5);
    for (int frame = 36; frame <= 96; frame++)
        CHECK_NEAR(world_time_at(&fixture, frame), 5, 1e-12);
    CHECK_NEAR(world_time_at(&fixture, 120), 5.6, 1e-12);
    fixture_free(&fixture);
}

TEST(bullet_time_can_creep_run_backwards_and_find_the_strongest_trauma) {
    ShotFixture fixture;
    open_shot(&fixture, "{'from':4,'to':6,'bullet_time':{'at':5,'hold':2,'ease':0,'speed':0.1}}");
    CHECK_NEAR(speed_at(&fixture, 40), 0.1, 1e-6);
    CHECK_NEAR(world_time_at(&fixture, 57), 5, 1e-9);
    fixture_free(&fixture);
    open_shot(&fixture, "{'from':9,'to':1,'presets':['bullet-time']}");
    CHECK_NEAR(world_time_at(&fixture, 150), 5, 1e-12);
    CHECK_NEAR(speed_at(&fixture, 270), -1, 1e-6);
    fixture_free(&fixture);
}

TEST(in_a_freeze_with_an_orbit_the_world_is_the_same_and_the_camera_moves) {
    static const char *const cameras[] = {"'type':'game','subject':'hero'",
                                          "'type':'follow','half_life':0",
                                          "'type':'lock_on','target':'boss'",
                                          "'type':'fixed','pos':[2,3,4]",
                                          "'type':'path','keys':[{'pos':[2,3,4]}]",
                                          "'type':'mounted'",
                                          "'type':'third_person'"};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        ShotFixture fixture;
        char *shot = rt_format("{'from':4,'to':6,'shake':{'scale':0},'camera':{%s},"
                               "'bullet_time':[{'at':5,'hold':2,'ease':0,'orbit':90}]}",
                               cameras[i]);
        open_shot(&fixture, shot);
        free(shot);
        const Vec3 hero = {5, 0, 0};
        const Vec3 camera_offset = vec_sub(view_at(&fixture, 30).position, hero);
        FramePosition screen_position = entity_on_screen(&fixture, 30, "hero");
        for (int frame = 31; frame <= 90; frame++) {
            CHECK(world_time_at(&fixture, frame) == world_time_at(&fixture, 31));
            CHECK(!views_are_equal(view_at(&fixture, frame), view_at(&fixture, frame - 1)));
            CHECK(isnan(screen_position.x) ||
                  frame_position_error(entity_on_screen(&fixture, frame, "hero"), screen_position.x,
                                       screen_position.y) < 1e-6);
        }
        // A quarter turn, anticlockwise from above, takes +Z to +X.
        CHECK_VEC(vec_sub(view_at(&fixture, 90).position, hero), camera_offset.z, camera_offset.y,
                  -camera_offset.x, 1e-6);
        CHECK(largest_camera_step(&fixture).degrees < 3);
        fixture_free(&fixture);
    }
}

TEST(times_are_named_by_event) {
    static const struct {
        const char *name;
        double time;
    } cases[] = {{"hit", 2},         {"hit#2-1.5", 3.5}, {"hit #2 - 1.5", 3.5}, {"hit@boss#2", 7},
                 {"hit#last+1", 8},  {"lap-2", 8},       {"lap-2-2", 6},        {"end-1", 9},
                 {"start+0.5", 0.5}, {"hit-30", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ShotFixture fixture;
        char *shot = rt_format("{'from':'%s'}", cases[i].name);
        open_shot(&fixture, shot);
        free(shot);
        CHECK(world_time_at(&fixture, 0) == cases[i].time);
        fixture_free(&fixture);
    }
}

TEST(later_clips_stay_on_their_events_when_a_hold_is_put_in_early) {
    ShotFixture plain, held;
    open_shot(&plain, "{'clips':[{'to':3},{'from':'hit#2-0.5','to':'hit#3'}]}");
    open_shot(
        &held,
        "{'clips':[{'to':3,'hit_stop':[{'at':1,'hold':2}]},{'from':'hit#2-0.5','to':'hit#3'}]}");
    CHECK(frame_count(&held) == frame_count(&plain) + 60);
    CHECK_NEAR(world_time_at(&held, 165), 5, 1e-12);
    for (int frame = 90; frame < frame_count(&plain); frame++)
        CHECK_NEAR(world_time_at(&held, frame + 60), world_time_at(&plain, frame), 1e-12);
    fixture_free(&plain);
    fixture_free(&held);
}

TEST(hit_stop_and_slow_motion_go_with_every_event_of_a_kind) {
    ShotFixture fixture;
    open_shot(&fixture, "{'hit_stop':[{'every':'hit','hold':0.2}],'clips':[{'to':5},{'from':5}]}");
    assert_int_equal(frame_count(&fixture), 318); // the hit where the clips meet stops only once
    CHECK(world_time_at(&fixture, 63) == 2 && world_time_at(&fixture, 159) == 5 &&
          world_time_at(&fixture, 225) == 7);
    fixture_free(&fixture);
    open_shot(&fixture,
              "{'slow_motion':[{'every':'hit@boss','before':0.25,'after':0.25,'speed':0.25}]}");
    assert_int_equal(frame_count(&fixture), 390);
    CHECK_NEAR(speed_at(&fixture, 82), 0.25, 1e-6);
    CHECK_NEAR(world_time_at(&fixture, 195), 5, 1e-12);
    CHECK_NEAR(speed_at(&fixture, 195), 1, 1e-6);
    fixture_free(&fixture);
}

TEST(a_stop_at_a_clips_end_is_kept_and_one_that_another_replay_lacks_is_skipped) {
    write_text("b.jsonl", "{'retake_log':1}\n{'t':50,'camera':'game'}\n{'t':51,'trauma':0}\n");
    ShotFixture fixture;
    open_shot(&fixture, "{'hit_stop':[{'every':'lap-2','hold':1}],'shake':{'trauma':[{'at':7}]},"
                        "'clips':[{'from':7,'to':8},{'to':1},{'replay':'b.jsonl'}]}");
    assert_int_equal(frame_count(&fixture), 120);
    fixture_free(&fixture);
}

// Opens a shot as --from and --to would trim it. Either may be NULL.
static void open_trimmed(ShotFixture *fixture, const char *shot, const char *from, const char *to) {
    open_shot(fixture, shot);
    prepared_shot_free(&fixture->prepared);
    CHECK(!from || shot_set(fixture->shot, "from", from, &test_report));
    CHECK(!to || shot_set(fixture->shot, "to", to, &test_report));
    CHECK(prepared_shot_init(&fixture->prepared, &fixture->replays, fixture->shot, &test_report));
}

TEST(trimming_to_a_stop_plays_it_as_the_clips_own_ends_would) {
    static const char *const stops[] = {
        "'bullet_time':[{'at':5,'hold':2,'orbit':180}]", "'hit_stop':[{'every':'hit','hold':0.5}]",
        "'bullet_time':[{'at':5,'hold':1,'ease':0},{'at':5,'hold':0.5,'ease':0}]"};
    static const struct {
        const char *ends;          // of the clip that is trimmed
        const char *from, *to;     // by which it is trimmed
        const char *expected_ends; // of a clip that plays the same
    } trims[] = {{"'from':3,'to':6", NULL, "hit#2", "'from':3,'to':5"},
                 {"'from':3,'to':6", "hit#2", NULL, "'from':5,'to':6"},
                 {"'from':6,'to':3", NULL, "hit#2", "'from':5,'to':3"},
                 {"'from':6,'to':3", "hit#2", NULL, "'from':6,'to':5"}};
    for (size_t i = 0; i < COUNT_OF(stops) * COUNT_OF(trims); i++) {
        const char *stop = stops[i % COUNT_OF(stops)];
        size_t trim = i / COUNT_OF(stops);
        char *untrimmed = rt_format("{'clips':[{%s,%s}]}", trims[trim].ends, stop);
        char *expected_shot = rt_format("{'clips':[{%s,%s}]}", trims[trim].expected_ends, stop);
        ShotFixture trimmed, expected;
        open_trimmed(&trimmed, untrimmed, trims[trim].from, trims[trim].to);
        open_shot(&expected, expected_shot);
        assert_int_equal(frame_count(&trimmed), frame_count(&expected));
        CHECK(i > 0 || frame_count(&trimmed) == 129); // 2 s, the hold, and 0.3 s of easing
        for (int64_t frame = 0; frame < frame_count(&expected); frame++) {
            CHECK_NEAR(world_time_at(&trimmed, frame), world_time_at(&expected, frame), 1e-9);
            CHECK_NEAR(
                vec_distance(view_at(&trimmed, frame).position, view_at(&expected, frame).position),
                0, 1e-6);
        }
        fixture_free(&trimmed);
        fixture_free(&expected);
        free(untrimmed);
        free(expected_shot);
    }
}

TEST(trimming_where_clips_meet_keeps_their_stop_once) {
    static const char *const shots[] = {
        "{'hit_stop':[{'at':5,'hold':1}],'clips':[{'from':3,'to':5},{'from':5,'to':6}]}",
        "{'clips':[{'from':3,'to':5,'hit_stop':[{'at':5,'hold':1}]},{'from':5,'to':6}]}",
        "{'clips':[{'from':3,'to':5},{'from':5,'to':6,'hit_stop':[{'at':5,'hold':1}]}]}",
        "{'clips':[{'from':3,'to':6,'hit_stop':[{'at':5,'hold':1}]}]}"};
    static const struct {
        const char *from, *to;
        int frames;
    } trims[] = {{NULL, "5", 90},   {"5", NULL, 60},   {"5", "5", 30},    {NULL, "4.5", 45},
                 {"4.5", NULL, 75}, {"5.5", NULL, 15}, {NULL, "5.5", 105}};
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        for (size_t j = 0; j < COUNT_OF(trims); j++) {
            ShotFixture fixture;
            open_trimmed(&fixture, shots[i], trims[j].from, trims[j].to);
            assert_int_equal(frame_count(&fixture), trims[j].frames);
            fixture_free(&fixture);
        }
    }
}

TEST(trimming_keeps_a_creeping_stop_whole_and_leaves_later_clips_as_they_were) {
    ShotFixture fixture, untrimmed;
    open_trimmed(
        &fixture,
        "{'clips':[{'from':3,'to':6,'bullet_time':{'at':5,'hold':2,'ease':0,'speed':0.1}}]}", NULL,
        "5");
    assert_int_equal(frame_count(&fixture), 117); // 1.9 s up to the stop, and its 2 s
    fixture_free(&fixture);
    const char *shot = "{'bullet_time':[{'at':5,'hold':1,'ease':0,'orbit':90}],"
                       "'clips':[{'from':3,'to':5},{'from':5,'to':7}]}";
    open_trimmed(&fixture, shot, "6", NULL);
    open_shot(&untrimmed, shot);
    CHECK_NEAR(vec_distance(view_at(&fixture, 0).position, view_at(&untrimmed, 120).position), 0,
               1e-9);
    fixture_free(&fixture);
    fixture_free(&untrimmed);
}

TEST(a_waver_keeps_the_length_and_never_runs_backwards) {
    double last_world_time = 0;
    for (int seed = 0; seed < 20; seed++) {
        ShotFixture fixture;
        char *shot = rt_format("{'from':1,'to':9,'waver':{'amount':1,'frequency':%d,'seed':%d}}",
                               1 + seed % 4, seed);
        open_shot(&fixture, shot);
        free(shot);
        assert_int_equal(frame_count(&fixture), 240);
        CHECK(world_time_at(&fixture, 0) == 1);
        CHECK_NEAR(prepared_shot_world_time(&fixture.prepared, 239, 1 / 30.0).time, 9, 1e-9);
        double slowest = 1, fastest = 1;
        for (int frame = 0; frame < 240; frame++) {
            slowest = fmin(slowest, speed_at(&fixture, frame));
            fastest = fmax(fastest, speed_at(&fixture, frame));
        }
        CHECK(slowest >= 0 && slowest < 0.75 && fastest > 1.25 && fastest <= 2);
        CHECK(world_time_at(&fixture, 100) != last_world_time);
        last_world_time = world_time_at(&fixture, 100);
        fixture_free(&fixture);
    }
}

TEST(the_shake_freezes_with_the_world_and_the_handheld_sway_does_not) {
    ShotFixture fixture;
    open_shot(&fixture, "{'from':5.1,'to':5.1,'duration':2}");
    CHECK(view_at(&fixture, 0).rotation.w < 1 &&
          views_are_equal(view_at(&fixture, 0), view_at(&fixture, 40)));
    fixture_free(&fixture);
    open_shot(&fixture, "{'from':1,'to':1,'duration':20,'shake':{'handheld':{'amount':2}}}");
    double max_degrees = 0;
    for (int frame = 1; frame < 600; frame++) {
        CHECK(!views_are_equal(view_at(&fixture, frame), view_at(&fixture, frame - 1)));
        max_degrees =
            fmax(max_degrees, degrees_between(view_at(&fixture, frame).rotation, QUAT_IDENTITY));
    }
    CHECK(max_degrees > 0.7 && max_degrees < 3 && largest_camera_step(&fixture).degrees < 0.4);
    fixture_free(&fixture);
}

static double trauma_at(const char *shake, double time) {
    ShotFixture fixture;
    char *shot = rt_format("{'from':%g,'shake':{%s}}", time, shake);
    open_shot(&fixture, shot);
    free(shot);
    double trauma = prepared_shot_evaluate(&fixture.prepared, 0, 0).trauma;
    fixture_free(&fixture);
    return trauma;
}

TEST(trauma_is_added_removed_and_retuned) {
    CHECK_NEAR(trauma_at("", 2.25), 0.15, 1e-12);
    CHECK_NEAR(trauma_at("'decay':0.1", 5.5), 0.95, 1e-12); // 0.1 is left of the first hit
    CHECK_NEAR(trauma_at("'trauma':[{'at':'hit+0.1','amount':0.5}]", 2.25), 0.65, 1e-12);
    CHECK_NEAR(trauma_at("'trauma':[{'at':4.9,'amount':0.5}]", 5.25), 0.75, 1e-12); // capped
    CHECK_NEAR(trauma_at("'recorded':false,'trauma':[{'every':'hit','amount':0.3}]", 7.1), 0.2,
               1e-12);
    CHECK(trauma_at("'recorded':false", 5.1) == 0);

    // 0.9 cubed is 0.729, and `sign` noise is 1 or -1.
    ShotFixture fixture;
    open_shot(&fixture, "{'from':5,'shake':{'exponent':3,'noise':'sign','max_angle':[0,0,0],"
                        "'max_offset':[2,0,0]}}");
    CHECK_NEAR(fabs(view_at(&fixture, 0).position.x - 5), 2 * 0.729, 1e-12);
    fixture_free(&fixture);
}

TEST(clips_come_from_several_replays) {
    CHECK(run_shell("mkdir films") == 0);
    write_text("films/b.jsonl", "{'retake_log':1}\n{'t':50,'camera':'game','pos':[1,2,3]}\n"
                                "{'t':51,'event':'hit'}\n{'t':52,'trauma':0}\n");
    ShotFixture fixture;
    open_shot(&fixture,
              "{'clips':[{'to':1},{'replay':'films/b.jsonl','from':'hit'},{'to':1,'blend':0.5}]}");
    CHECK(frame_count(&fixture) == 90 && world_time_at(&fixture, 30) == 51 &&
          fixture.replays.replays.count == 2);
    CHECK_VEC(view_at(&fixture, 45).position, 1, 2, 3, 0);
    // A camera of another replay is in another world, so the blend is a dissolve.
    CHECK_VEC(view_at(&fixture, 60).position, 5, 0, 10, 0);
    const Transition *transition = &fixture.prepared.timeline.clips.items[2].transition;
    CHECK(transition->type == TRANSITION_DISSOLVE && transition->seconds == 0.5);
    fixture_free(&fixture);
}

TEST(a_blend_swings_round_the_subject_and_eases_at_both_ends) {
    ShotFixture fixture;
    open_shot(
        &fixture,
        "{'shake':{'scale':0},'camera':{'type':'follow','distance':6,'height':0,'half_life':0},"
        "'clips':[{'to':2},{'from':2,'blend':2,'camera':{'angle':160,'fov':30}}]}");
    for (int frame = 50; frame < 130; frame++) {
        CHECK_NEAR(vec_distance(view_at(&fixture, frame).position,
                                entity_position(&fixture, frame, "hero")),
                   6, 1e-9);
        CHECK(frame_position_error(entity_on_screen(&fixture, frame, "hero"), 0.5, 0.5) < 1e-9);
    }
    Quat first = view_at(&fixture, 59).rotation;
    CHECK(degrees_between(first, view_at(&fixture, 61).rotation) < 0.2);
    CHECK_NEAR(degrees_between(first, view_at(&fixture, 90).rotation), 80, 1e-6);
    CHECK_NEAR(degrees_between(first, view_at(&fixture, 119).rotation), 160, 0.2);
    CHECK(view_at(&fixture, 90).fov_degrees == 42.5);
    fixture_free(&fixture);
}

RUN_TESTS(CASE(a_ramp_eases_between_speeds_and_keeps_their_length),
          CASE(bullet_time_stops_for_all_of_its_hold_and_adds_hold_and_ease),
          CASE(bullet_time_can_creep_run_backwards_and_find_the_strongest_trauma),
          CASE(in_a_freeze_with_an_orbit_the_world_is_the_same_and_the_camera_moves),
          CASE(times_are_named_by_event),
          CASE(later_clips_stay_on_their_events_when_a_hold_is_put_in_early),
          CASE(hit_stop_and_slow_motion_go_with_every_event_of_a_kind),
          CASE(a_stop_at_a_clips_end_is_kept_and_one_that_another_replay_lacks_is_skipped),
          CASE(trimming_to_a_stop_plays_it_as_the_clips_own_ends_would),
          CASE(trimming_where_clips_meet_keeps_their_stop_once),
          CASE(trimming_keeps_a_creeping_stop_whole_and_leaves_later_clips_as_they_were),
          CASE(a_waver_keeps_the_length_and_never_runs_backwards),
          CASE(the_shake_freezes_with_the_world_and_the_handheld_sway_does_not),
          CASE(trauma_is_added_removed_and_retuned), CASE(clips_come_from_several_replays),
          CASE(a_blend_swings_round_the_subject_and_eases_at_both_ends))
