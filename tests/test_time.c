// Ramps, stops, wavers, times by event, and what they do to the shake.
#include "views.h"

static void open_shot(ShotFixture *set, const char *shot) {
    start_log(",'seed':7",
              "{'entity':'hero','shape':'box'}\n{'entity':'boss','shape':'box'}\n"
              "{'t':0,'entity':'hero'}\n{'t':10,'entity':'hero','pos':[10,0,0]}\n"
              "{'t':0,'entity':'boss','pos':[0,0,-9]}\n"
              "{'t':0,'camera':'game','pos':[5,0,10]}\n{'t':2,'trauma':0.4}\n{'t':5,'trauma':0.9}\n"
              "{'t':2,'event':'hit','entity':'boss'}\n{'t':5,'event':'hit','entity':'hero'}\n"
              "{'t':7,'event':'hit','entity':'boss'}\n{'t':8,'event':'lap-2'}\n");
    fixture_open(set, "a.jsonl", shot);
}

static double speed_at(const ShotFixture *set, int64_t frame) {
    return (prepared_shot_moment(&set->prepared, frame, 1e-5).time -
            prepared_shot_moment(&set->prepared, frame, -1e-5).time) /
           2e-5;
}

static bool same_view(View a, View b) {
    return vec_distance(a.position, b.position) == 0 && a.fov_degrees == b.fov_degrees &&
           a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y &&
           a.rotation.z == b.rotation.z;
}

TEST(a_ramp_eases_between_speeds_and_keeps_their_length) {
    ShotFixture set;
    open_shot(&set, "{'to':4,'ramps':[{'at':2,'speed':0.25,'ease':1}]}");
    assert_int_equal(frame_count(&set), 300); // 2 s, and then 8
    CHECK_NEAR(speed_at(&set, 44), 1, 1e-6);
    CHECK_NEAR(speed_at(&set, 60), 0.625, 1e-6);
    CHECK_NEAR(speed_at(&set, 76), 0.25, 1e-6);
    CHECK_NEAR(world_time_at(&set, 180), 3, 1e-12);
    for (int frame = 2; frame < 300; frame++)
        CHECK_NEAR(speed_at(&set, frame) - speed_at(&set, frame - 1), -0.019, 0.0191);
    fixture_free(&set);
}

TEST(bullet_time_stops_for_all_of_its_hold_and_adds_hold_and_ease) {
    ShotFixture set;
    open_shot(&set, "{'from':4,'to':6,'bullet_time':[{'at':5,'hold':2,'ease':0.4}]}");
    assert_int_equal(frame_count(&set), 132);
    CHECK_NEAR(world_time_at(&set, 24), 4.8, 1e-12); // 0.4 s of slowing covers 0.2 s
    CHECK(world_time_at(&set, 35) < 5 && world_time_at(&set, 97) > 5);
    for (int frame = 36; frame <= 96; frame++)
        CHECK_NEAR(world_time_at(&set, frame), 5, 1e-12);
    CHECK_NEAR(world_time_at(&set, 120), 5.6, 1e-12);
    fixture_free(&set);
}

TEST(bullet_time_crawls_runs_backwards_and_finds_the_strongest_trauma) {
    ShotFixture set;
    open_shot(&set, "{'from':4,'to':6,'bullet_time':{'at':5,'hold':2,'ease':0,'speed':0.1}}");
    CHECK_NEAR(speed_at(&set, 40), 0.1, 1e-6);
    CHECK_NEAR(world_time_at(&set, 57), 5, 1e-9);
    fixture_free(&set);
    open_shot(&set, "{'from':9,'to':1,'presets':['bullet-time']}");
    CHECK_NEAR(world_time_at(&set, 150), 5, 1e-12);
    CHECK_NEAR(speed_at(&set, 270), -1, 1e-6);
    fixture_free(&set);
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
        ShotFixture set;
        char *shot = rt_format("{'from':4,'to':6,'shake':{'scale':0},'camera':{%s},"
                               "'bullet_time':[{'at':5,'hold':2,'ease':0,'orbit':90}]}",
                               cameras[i]);
        open_shot(&set, shot);
        free(shot);
        Vec3 hero = {5, 0, 0}, arm = vec_sub(view_at(&set, 30).position, hero);
        FramePosition place = entity_on_screen(&set, 30, "hero");
        for (int frame = 31; frame <= 90; frame++) {
            CHECK(world_time_at(&set, frame) == world_time_at(&set, 31));
            CHECK(!same_view(view_at(&set, frame), view_at(&set, frame - 1)));
            CHECK(isnan(place.x) || frame_position_error(entity_on_screen(&set, frame, "hero"),
                                                         place.x, place.y) < 1e-6);
        }
        // A quarter turn, anticlockwise from above, takes +Z to +X.
        CHECK_VEC(vec_sub(view_at(&set, 90).position, hero), arm.z, arm.y, -arm.x, 1e-6);
        CHECK(largest_camera_step(&set).degrees < 3);
        fixture_free(&set);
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
        ShotFixture set;
        char *shot = rt_format("{'from':'%s'}", cases[i].name);
        open_shot(&set, shot);
        free(shot);
        CHECK(world_time_at(&set, 0) == cases[i].time);
        fixture_free(&set);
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
    ShotFixture set;
    open_shot(&set, "{'hit_stop':[{'every':'hit','hold':0.2}],'clips':[{'to':5},{'from':5}]}");
    assert_int_equal(frame_count(&set), 318); // the hit where the clips meet stops only once
    CHECK(world_time_at(&set, 63) == 2 && world_time_at(&set, 159) == 5 &&
          world_time_at(&set, 225) == 7);
    fixture_free(&set);
    open_shot(&set,
              "{'slow_motion':[{'every':'hit@boss','before':0.25,'after':0.25,'speed':0.25}]}");
    assert_int_equal(frame_count(&set), 390);
    CHECK_NEAR(speed_at(&set, 82), 0.25, 1e-6);
    CHECK_NEAR(world_time_at(&set, 195), 5, 1e-12);
    CHECK_NEAR(speed_at(&set, 195), 1, 1e-6);
    fixture_free(&set);
}

TEST(a_stop_at_a_clips_end_is_kept_and_one_that_another_replay_lacks_is_passed_over) {
    write_text("b.jsonl", "{'retake_log':1}\n{'t':50,'camera':'game'}\n{'t':51,'trauma':0}\n");
    ShotFixture set;
    open_shot(&set, "{'hit_stop':[{'every':'lap-2','hold':1}],'shake':{'trauma':[{'at':7}]},"
                    "'clips':[{'from':7,'to':8},{'to':1},{'replay':'b.jsonl'}]}");
    assert_int_equal(frame_count(&set), 120);
    fixture_free(&set);
}

// Opens a shot as --from and --to would trim it. Either may be NULL.
static void open_trimmed(ShotFixture *set, const char *shot, const char *from, const char *to) {
    open_shot(set, shot);
    prepared_shot_free(&set->prepared);
    CHECK(!from || shot_set(set->shot, "from", from, &test_report));
    CHECK(!to || shot_set(set->shot, "to", to, &test_report));
    CHECK(prepared_shot_init(&set->prepared, &set->replays, set->shot, &test_report));
}

TEST(trimming_to_a_stop_plays_it_as_the_clips_own_ends_would) {
    static const char *const stops[] = {
        "'bullet_time':[{'at':5,'hold':2,'orbit':180}]", "'hit_stop':[{'every':'hit','hold':0.5}]",
        "'bullet_time':[{'at':5,'hold':1,'ease':0},{'at':5,'hold':0.5,'ease':0}]"};
    static const struct {
        const char *whole, *from, *to, *own;
    } trims[] = {{"'from':3,'to':6", NULL, "hit#2", "'from':3,'to':5"},
                 {"'from':3,'to':6", "hit#2", NULL, "'from':5,'to':6"},
                 {"'from':6,'to':3", NULL, "hit#2", "'from':5,'to':3"},
                 {"'from':6,'to':3", "hit#2", NULL, "'from':6,'to':5"}};
    for (size_t i = 0; i < COUNT_OF(stops) * COUNT_OF(trims); i++) {
        const char *stop = stops[i % COUNT_OF(stops)];
        size_t trim = i / COUNT_OF(stops);
        char *whole = rt_format("{'clips':[{%s,%s}]}", trims[trim].whole, stop);
        char *own = rt_format("{'clips':[{%s,%s}]}", trims[trim].own, stop);
        ShotFixture trimmed, expected;
        open_trimmed(&trimmed, whole, trims[trim].from, trims[trim].to);
        open_shot(&expected, own);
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
        free(whole);
        free(own);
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
            ShotFixture set;
            open_trimmed(&set, shots[i], trims[j].from, trims[j].to);
            assert_int_equal(frame_count(&set), trims[j].frames);
            fixture_free(&set);
        }
    }
}

TEST(trimming_keeps_a_crawl_whole_and_leaves_later_clips_as_they_were) {
    ShotFixture set, whole;
    open_trimmed(
        &set, "{'clips':[{'from':3,'to':6,'bullet_time':{'at':5,'hold':2,'ease':0,'speed':0.1}}]}",
        NULL, "5");
    assert_int_equal(frame_count(&set), 117); // 1.9 s up to the crawl, and its 2 s
    fixture_free(&set);
    const char *shot = "{'bullet_time':[{'at':5,'hold':1,'ease':0,'orbit':90}],"
                       "'clips':[{'from':3,'to':5},{'from':5,'to':7}]}";
    open_trimmed(&set, shot, "6", NULL);
    open_shot(&whole, shot);
    CHECK_NEAR(vec_distance(view_at(&set, 0).position, view_at(&whole, 120).position), 0, 1e-9);
    fixture_free(&set);
    fixture_free(&whole);
}

TEST(a_waver_keeps_the_length_and_never_runs_backwards) {
    double last_middle = 0;
    for (int seed = 0; seed < 20; seed++) {
        ShotFixture set;
        char *shot = rt_format("{'from':1,'to':9,'waver':{'amount':1,'frequency':%d,'seed':%d}}",
                               1 + seed % 4, seed);
        open_shot(&set, shot);
        free(shot);
        assert_int_equal(frame_count(&set), 240);
        CHECK(world_time_at(&set, 0) == 1);
        CHECK_NEAR(prepared_shot_moment(&set.prepared, 239, 1 / 30.0).time, 9, 1e-9);
        double slowest = 1, fastest = 1;
        for (int frame = 0; frame < 240; frame++) {
            slowest = fmin(slowest, speed_at(&set, frame));
            fastest = fmax(fastest, speed_at(&set, frame));
        }
        CHECK(slowest >= 0 && slowest < 0.75 && fastest > 1.25 && fastest <= 2);
        CHECK(world_time_at(&set, 100) != last_middle);
        last_middle = world_time_at(&set, 100);
        fixture_free(&set);
    }
}

TEST(the_shake_freezes_with_the_world_and_the_hand_does_not) {
    ShotFixture set;
    open_shot(&set, "{'from':5.1,'to':5.1,'duration':2}");
    CHECK(view_at(&set, 0).rotation.w < 1 && same_view(view_at(&set, 0), view_at(&set, 40)));
    fixture_free(&set);
    open_shot(&set, "{'from':1,'to':1,'duration':20,'shake':{'handheld':{'amount':2}}}");
    double widest = 0;
    for (int frame = 1; frame < 600; frame++) {
        CHECK(!same_view(view_at(&set, frame), view_at(&set, frame - 1)));
        widest = fmax(widest, degrees_between(view_at(&set, frame).rotation, QUAT_IDENTITY));
    }
    CHECK(widest > 0.7 && widest < 3 && largest_camera_step(&set).degrees < 0.4);
    fixture_free(&set);
}

static double trauma_at(const char *shake, double time) {
    ShotFixture set;
    char *shot = rt_format("{'from':%g,'shake':{%s}}", time, shake);
    open_shot(&set, shot);
    free(shot);
    double trauma = prepared_shot_evaluate(&set.prepared, 0, 0).trauma;
    fixture_free(&set);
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

    ShotFixture set; // 0.9 cubed is 0.729, and `sign` noise is 1 or -1
    open_shot(&set, "{'from':5,'shake':{'exponent':3,'noise':'sign','max_angle':[0,0,0],'max_"
                    "offset':[2,0,0]}}");
    CHECK_NEAR(fabs(view_at(&set, 0).position.x - 5), 2 * 0.729, 1e-12);
    fixture_free(&set);
}

TEST(clips_come_from_several_replays) {
    CHECK(run_shell("mkdir films") == 0);
    write_text("films/b.jsonl", "{'retake_log':1}\n{'t':50,'camera':'game','pos':[1,2,3]}\n"
                                "{'t':51,'event':'hit'}\n{'t':52,'trauma':0}\n");
    ShotFixture set;
    open_shot(&set,
              "{'clips':[{'to':1},{'replay':'films/b.jsonl','from':'hit'},{'to':1,'blend':0.5}]}");
    CHECK(frame_count(&set) == 90 && world_time_at(&set, 30) == 51 &&
          set.replays.replays.count == 2);
    CHECK_VEC(view_at(&set, 45).position, 1, 2, 3, 0);
    CHECK_VEC(view_at(&set, 60).position, 1, 2, 3, 1e-12);
    CHECK_VEC(view_at(&set, 75).position, 5, 0, 10, 0);
    fixture_free(&set);
}

TEST(a_blend_swings_round_the_subject_and_eases_at_both_ends) {
    ShotFixture set;
    open_shot(
        &set,
        "{'shake':{'scale':0},'camera':{'type':'follow','distance':6,'height':0,'half_life':0},"
        "'clips':[{'to':2},{'from':2,'blend':2,'camera':{'angle':160,'fov':30}}]}");
    for (int frame = 50; frame < 130; frame++) {
        CHECK_NEAR(
            vec_distance(view_at(&set, frame).position, entity_position(&set, frame, "hero")), 6,
            1e-9);
        CHECK(frame_position_error(entity_on_screen(&set, frame, "hero"), 0.5, 0.5) < 1e-9);
    }
    Quat first = view_at(&set, 59).rotation;
    CHECK(degrees_between(first, view_at(&set, 61).rotation) < 0.2);
    CHECK_NEAR(degrees_between(first, view_at(&set, 90).rotation), 80, 1e-6);
    CHECK_NEAR(degrees_between(first, view_at(&set, 119).rotation), 160, 0.2);
    CHECK(view_at(&set, 90).fov_degrees == 42.5);
    fixture_free(&set);
}

RUN_TESTS(CASE(a_ramp_eases_between_speeds_and_keeps_their_length),
          CASE(bullet_time_stops_for_all_of_its_hold_and_adds_hold_and_ease),
          CASE(bullet_time_crawls_runs_backwards_and_finds_the_strongest_trauma),
          CASE(in_a_freeze_with_an_orbit_the_world_is_the_same_and_the_camera_moves),
          CASE(times_are_named_by_event),
          CASE(later_clips_stay_on_their_events_when_a_hold_is_put_in_early),
          CASE(hit_stop_and_slow_motion_go_with_every_event_of_a_kind),
          CASE(a_stop_at_a_clips_end_is_kept_and_one_that_another_replay_lacks_is_passed_over),
          CASE(trimming_to_a_stop_plays_it_as_the_clips_own_ends_would),
          CASE(trimming_where_clips_meet_keeps_their_stop_once),
          CASE(trimming_keeps_a_crawl_whole_and_leaves_later_clips_as_they_were),
          CASE(a_waver_keeps_the_length_and_never_runs_backwards),
          CASE(the_shake_freezes_with_the_world_and_the_hand_does_not),
          CASE(trauma_is_added_removed_and_retuned), CASE(clips_come_from_several_replays),
          CASE(a_blend_swings_round_the_subject_and_eases_at_both_ends))
