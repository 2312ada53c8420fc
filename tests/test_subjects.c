// Default films of subjects that appear late, leave early, loop, speed, or travel backwards.
#include "views.h"

static const Vec3 AHEAD = {0, 0, 1};

// A subject that flies along the +Z of its attitude.
typedef struct {
    Quat (*attitude)(double time);
    double seconds, speed;
    Vec3 start;
    double scale;          // of its box, which is 2 by 1 by 4; 0 for 1
    Quat model;            // turns the recorded rotation further; all zeroes for none
    double reverses_after; // seconds; 0 for never
} Flight;

static void write_flight(Flight flight) {
    const double rate = 20, scale = flight.scale > 0 ? flight.scale : 1;
    Quat model = quat_dot(flight.model, flight.model) > 0 ? flight.model : QUAT_IDENTITY;
    write_text("a.jsonl", "{'retake_log':1}\n{'entity':'a','shape':'box','size':[%g,%g,%g]}\n",
               2 * scale, scale, 4 * scale);
    Vec3 at = flight.start;
    for (int i = 0; i <= flight.seconds * rate; i++) {
        double time = i / rate;
        Quat q = quat_mul(flight.attitude(time), model);
        append_text("a.jsonl",
                    "{'t':%g,'entity':'a','pos':[%.17g,%.17g,%.17g],'rot':[%.9f,%.9f,%.9f,%.9f]}\n",
                    time, at.x, at.y, at.z, q.x, q.y, q.z, q.w);
        double way = flight.reverses_after > 0 && time >= flight.reverses_after ? -1 : 1;
        at = vec_add(at, vec_scale(quat_rotate(flight.attitude(time + 0.5 / rate), AHEAD),
                                   way * flight.speed / rate));
    }
}

static double share(double time, double start, double end) {
    return clamp((time - start) / (end - start), 0, 1);
}

static Quat attitude(double yaw, double pitch, double roll) {
    return quat_mul(quat_mul(rotation_from_degrees(0, yaw, 0), rotation_from_degrees(-pitch, 0, 0)),
                    rotation_from_degrees(0, 0, roll));
}

static Quat straight(double time) {
    (void)time;
    return attitude(40, 0, 0);
}

static Quat weaving(double time) {
    return attitude(30 * sin(time / 2), 0, 0);
}

static Quat loop(double time) {
    return attitude(40, 360 * share(time, 1, 11), 0);
}

static Quat split_s(double time) {
    return attitude(40, -180 * share(time, 3, 8), 180 * share(time, 1, 3));
}

static Quat rolling_climb(double time) {
    return quat_mul(attitude(40, 90 * share(time, 1, 4) + sin(3 * time), 0),
                    attitude(sin(5 * time), 0, 360 * share(time, 5, 10)));
}

static Quat dive(double time) {
    return attitude(40, -90 * (share(time, 1, 3) - share(time, 8, 11)), 0);
}

static Quat barrel_roll(double time) {
    double done = share(time, 2, 8);
    return quat_mul(attitude(40, 0, 360 * done), attitude(0, 30 * sin(PI * done), 0));
}

static Quat tumbling(double time) {
    return attitude(40, 200 * time, 0);
}

static void open_with(ShotFixture *set, const char *camera) {
    char *shot = rt_format("{'camera':{%s}}", camera);
    fixture_open(set, "a.jsonl", shot);
    free(shot);
}

// The cosine of the level angle between the view and the subject's travel.
static double view_along_travel(const ShotFixture *set, int64_t frame) {
    const Vec3 level = {1, 0, 1};
    Vec3 travel = vec_sub(entity_position(set, frame + 1, "a"), entity_position(set, frame, "a"));
    Vec3 ahead = quat_rotate(view_at(set, frame).rotation, (Vec3){0, 0, -1});
    return vec_dot(vec_normalize(vec_mul_components(travel, level)),
                   vec_normalize(vec_mul_components(ahead, level)));
}

static double distance_at(const ShotFixture *set, int64_t frame) {
    return vec_distance(view_at(set, frame).position, entity_position(set, frame, "a"));
}

TEST(level_cameras_turn_smoothly_through_aerobatics_and_end_up_behind) {
    Quat (*const figures[])(double) = {loop, split_s, rolling_climb, dive, barrel_roll};
    static const struct {
        const char *camera;
        bool sees_subject;
    } cameras[] = {{"", true},
                   {"'heading':'travel'", true},
                   {"'type':'lock_on'", true},
                   {"'type':'third_person'", true},
                   {"'type':'first_person'", false},
                   {"'type':'mounted','level_horizon':true", false}};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        write_flight((Flight){.attitude = figures[i], .seconds = 13, .speed = 60});
        for (size_t j = 0; j < COUNT_OF(cameras); j++) {
            ShotFixture set;
            open_with(&set, cameras[j].camera);
            CHECK(largest_camera_step(&set).degrees < 8);
            for (int64_t frame = 0; frame < frame_count(&set); frame += 3) {
                CHECK(!cameras[j].sees_subject ||
                      frame_position_error(entity_on_screen(&set, frame, "a"), 0.5, 0.5) < 0.45);
                CHECK_NEAR(roll_degrees(view_at(&set, frame)), 0, 0.5);
            }
            CHECK(figures[i] == rolling_climb || view_along_travel(&set, 385) > 0.9);
            fixture_free(&set);
        }
    }
}

TEST(follow_is_behind_at_the_top_of_a_loop_and_holds_still_in_a_climb) {
    ShotFixture set;
    write_flight((Flight){.attitude = loop, .seconds = 13, .speed = 60});
    open_with(&set, "");
    CHECK(view_along_travel(&set, 180) > 0.99);
    fixture_free(&set);
    write_flight((Flight){.attitude = rolling_climb, .seconds = 13, .speed = 60});
    open_with(&set, "");
    for (int64_t frame = 180; frame < frame_count(&set); frame++)
        CHECK(degrees_between(view_at(&set, frame).rotation, view_at(&set, 180).rotation) < 3);
    fixture_free(&set);
}

static Quat quick_loop(double time) {
    return attitude(40, 360 * share(time, 1, 4), 0);
}

TEST(follow_keeps_its_distance_from_a_small_drone_in_a_quick_loop) {
    ShotFixture set;
    write_flight((Flight){.attitude = straight, .seconds = 1, .speed = 0.001, .scale = 0.08});
    open_with(&set, "'avoid':false");
    const double at_rest = distance_at(&set, 0);
    fixture_free(&set);
    write_flight((Flight){.attitude = quick_loop, .seconds = 5, .speed = 8, .scale = 0.08});
    open_with(&set, "'avoid':false");
    for (int64_t frame = 0; frame < frame_count(&set); frame++)
        CHECK(distance_at(&set, frame) > 0.75 * at_rest);
    fixture_free(&set);
}

TEST(an_endless_tumble_gives_the_same_calm_views_in_any_order) {
    write_flight((Flight){.attitude = tumbling, .seconds = 100, .speed = 0.1});
    ShotFixture whole;
    open_with(&whole, "'avoid':false");
    CHECK(largest_camera_step(&whole).degrees < 2);
    for (int second = 95; second > 0; second -= 9) {
        ShotFixture part;
        char *shot = rt_format("{'from':%d,'camera':{'avoid':false}}", second);
        fixture_open(&part, "a.jsonl", shot);
        free(shot);
        View expected = view_at(&whole, 30 * (int64_t)second), view = view_at(&part, 0);
        assert_memory_equal(&view, &expected, sizeof view);
        fixture_free(&part);
    }
    fixture_free(&whole);
}

// The distance that each camera keeps from a subject at rest is the one to keep at any speed.
TEST(cameras_keep_up_at_any_speed_from_first_frame_to_last) {
    static const char *const cameras[] = {"",
                                          "'smoothing':0.3",
                                          "'type':'orbit'",
                                          "'type':'lock_on'",
                                          "'type':'third_person'",
                                          "'type':'mounted','smoothing':0.1"};
    static const Flight flights[] = {
        {.attitude = straight, .seconds = 2, .speed = 1000},
        {.attitude = straight, .seconds = 2, .speed = 8000, .start = {7e6, 4e5, 0}},
        {.attitude = straight, .seconds = 2, .speed = 3e5, .start = {1e9, 0, -1e9}}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        ShotFixture set;
        write_flight((Flight){.attitude = straight, .seconds = 2});
        open_with(&set, cameras[i]);
        double at_rest = distance_at(&set, 0);
        fixture_free(&set);
        for (size_t j = 0; j < COUNT_OF(flights); j++) {
            write_flight(flights[j]);
            open_with(&set, cameras[i]);
            for (int64_t frame = 0; frame < frame_count(&set); frame++)
                CHECK_NEAR(distance_at(&set, frame) / at_rest, 1, 0.13);
            fixture_free(&set);
        }
    }
}

// A steady lag is speed x half-life / ln 2, less half a step of the 120 Hz grid.
TEST(an_ordinary_lag_and_one_that_is_asked_for_are_kept) {
    ShotFixture set;
    write_flight((Flight){.attitude = straight, .seconds = 2, .speed = 40});
    open_with(&set, "'distance':6,'height':0");
    for (int frame = 0; frame < 60; frame += 5)
        CHECK_NEAR(distance_at(&set, frame), 6 + 40 * (0.03 / log(2) - 1 / 240.0), 0.02);
    fixture_free(&set);
    write_flight((Flight){.attitude = straight, .seconds = 2, .speed = 1000});
    open_with(&set, "'distance':6,'height':0,'half_life':0.03");
    CHECK_NEAR(distance_at(&set, 30), 6 + 1000 * (0.03 / log(2) - 1 / 240.0), 0.2);
    fixture_free(&set);
}

TEST(cameras_are_behind_a_subject_whose_front_is_another_axis) {
    static const char *const cameras[] = {"",
                                          "'type':'lock_on'",
                                          "'type':'third_person'",
                                          "'type':'first_person'",
                                          "'type':'mounted'",
                                          "'type':'mounted','level_horizon':true"};
    const Quat models[] = {
        rotation_from_degrees(0, 180, 0), rotation_from_degrees(0, 90, 0),
        rotation_from_degrees(90, 0, 0),
        quat_mul(rotation_from_degrees(0, -90, 0), rotation_from_degrees(-90, 0, 0))};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        write_flight((Flight){.attitude = weaving, .seconds = 4, .speed = 10, .model = models[i]});
        for (size_t j = 0; j < COUNT_OF(cameras); j++) {
            ShotFixture set;
            open_with(&set, cameras[j]);
            for (int frame = 0; frame < 115; frame += 19) {
                CHECK(view_along_travel(&set, frame) > 0.9);
                CHECK_NEAR(roll_degrees(view_at(&set, frame)), 0, 0.5);
            }
            fixture_free(&set);
        }
    }
    write_flight((Flight){.attitude = loop, .seconds = 13, .speed = 60, .model = models[0]});
    CHECK(run_retake("camera a.jsonl -o a.csv") == 0);
    CHECK_CONTAINS(read_text("stderr"), "travels along its own -Z");
    ShotFixture set;
    open_with(&set, "'heading':'facing'");
    CHECK(view_along_travel(&set, 10) < -0.99);
    fixture_free(&set);
}

TEST(reversing_for_a_while_does_not_turn_the_camera_round) {
    const Quat models[] = {QUAT_IDENTITY, rotation_from_degrees(0, 180, 0)};
    const double reverses_after[] = {4, 8.5};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        write_flight((Flight){.attitude = weaving,
                              .seconds = 10,
                              .speed = 5,
                              .model = models[i],
                              .reverses_after = reverses_after[i]});
        ShotFixture set;
        open_with(&set, "");
        CHECK(view_along_travel(&set, 60) > 0.99 && view_along_travel(&set, 290) < -0.99);
        CHECK(largest_camera_step(&set).degrees < 1.5);
        fixture_free(&set);
    }
}

TEST(a_subject_with_no_rotation_is_followed_down_z_and_seen_from_the_side_along_x) {
    ShotFixture set;
    start_log("", "{'entity':'a','shape':'box'}\n{'t':0,'entity':'a'}\n"
                  "{'t':4,'entity':'a','pos':[0,0,-20]}\n");
    open_with(&set, "");
    CHECK(view_along_travel(&set, 60) > 0.99);
    fixture_free(&set);
    start_log("", "{'entity':'a','shape':'box'}\n{'t':0,'entity':'a'}\n"
                  "{'t':4,'entity':'a','pos':[20,0,0]}\n");
    open_with(&set, "");
    CHECK_NEAR(view_along_travel(&set, 60), 0, 0.15);
    fixture_free(&set);
}

// The replay runs for a minute. "a" is there from 20 s to 30 s, and "b" from 10 s to 40 s.
static void write_visit(void) {
    start_log(",'subject':'a'",
              "{'entity':'post','shape':'box'}\n{'entity':'a','shape':'box'}\n"
              "{'entity':'b','shape':'box'}\n{'entity':'hat','shape':'box','parent':'b'}\n"
              "{'t':0,'entity':'post','pos':[0,-50,0]}\n{'t':0,'entity':'hat','pos':[0,1,0]}\n"
              "{'t':10,'entity':'b','pos':[0,0,9]}\n{'t':20,'entity':'a'}\n"
              "{'t':30,'entity':'a','pos':[-900,0,0],'gone':true}\n"
              "{'t':40,'entity':'b','gone':true}\n{'t':60,'event':'over'}\n");
}

TEST(a_film_starts_and_ends_with_its_subject_unless_the_shot_says_otherwise) {
    static const struct {
        const char *shot;
        double from, to;
    } cases[] = {{"", 20, 32},
                 {"'to':25", 20, 25},
                 {"'from':25", 25, 32},
                 {"'from':'start','to':'end'", 0, 60},
                 {"'to':5", 0, 5},
                 {"'to':20", 0, 20},
                 {"'from':50", 50, 60},
                 {"'hit_stop':{'at':5}", 0, 32},
                 {"'camera':{'type':'third_person'}", 20, 32},
                 {"'camera':{'type':'fixed','pos':[0,9,9]}", 20, 32},
                 {"'camera':{'type':'fixed','pos':[0,9,9],'rot':[0,0,0,1]}", 0, 60},
                 {"'camera':{'type':'orbit','look_at':[0,0,0]}", 0, 60},
                 {"'camera':{'type':'orbit','look_at':'b'}", 10, 42},
                 {"'camera':{'group':['b']}", 10, 42},
                 {"'camera':{'subject':'hat'}", 10, 42},
                 {"'camera':{'subject':'post'}", 0, 60}};
    write_visit();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ShotFixture set;
        char *shot = rt_format("{%s}", cases[i].shot);
        fixture_open(&set, "a.jsonl", shot);
        free(shot);
        CHECK_NEAR(world_time_at(&set, 0), cases[i].from, 0);
        CHECK_NEAR(world_time_at(&set, frame_count(&set) - 1), cases[i].to, 0.04);
        fixture_free(&set);
    }
    append_text("a.jsonl", "{'t':0,'camera':'game'}\n");
    ShotFixture set;
    fixture_open(&set, "a.jsonl", "{}");
    assert_int_equal(frame_count(&set), 1800);
    fixture_free(&set);
}

TEST(commands_say_what_is_left_out_and_how_to_keep_it) {
    static const char *const commands[] = {
        "camera a.jsonl -q -o a.csv", "direct a.jsonl -q --length 3 -o a.json",
        "review a.jsonl -q --set camera.type=follow --vs path.json -o a.csv"};
    write_text("path.json", "{'camera':{'type':'path','keys':{'pos':[0,9,9]}}}");
    write_visit();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        CHECK(run_retake("%s", commands[i]) == 0);
        CHECK_CONTAINS(read_text("stderr"),
                       "\"a\" appears at 20.000 s, so the replay's first 20.000 s");
        CHECK_CONTAINS(read_text("stderr"),
                       "\"a\" is gone at 30.000 s, so the replay's last 28.000 s");
    }
    write_text("clips.json", "{'replay':'a.jsonl','clips':[{}]}");
    static const char *const inputs[] = {"a.jsonl", "clips.json"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        CHECK(run_retake("camera %s -q --fps 1 --from start --to end -o a.csv", inputs[i]) == 0);
        assert_string_equal(read_text("stderr"), "");
        CHECK(run_shell("test $(wc -l < a.csv) = 61") == 0);
    }
}

TEST(a_camera_is_in_place_on_the_frame_in_which_its_subject_appears) {
    write_visit();
    ShotFixture set;
    open_with(&set, "'heading':'travel','smoothing':0.3");
    CHECK(view_along_travel(&set, 0) > 0.999);
    CHECK_NEAR(distance_at(&set, 0), distance_at(&set, 90), 0.02);
    fixture_free(&set);
}

// It passes a wall that is in the camera's way.
static View view_by_wall(double scale, const char *camera, int64_t frame) {
    write_flight((Flight){.attitude = weaving, .seconds = 4, .speed = 5 * scale, .scale = scale});
    append_text("a.jsonl",
                "{'entity':'wall','shape':'box','size':[%g,%g,%g]}\n"
                "{'t':0,'entity':'wall','pos':[0,%g,%g]}\n",
                30 * scale, 9 * scale, scale, 5.3 * scale, 5 * scale);
    ShotFixture set;
    open_with(&set, camera);
    View view = view_at(&set, frame);
    fixture_free(&set);
    view.position = vec_scale(view.position, 1 / scale);
    return view;
}

TEST(a_millimetre_long_subject_gets_the_same_camera_in_proportion) {
    static const char *const cameras[] = {"", "'type':'lock_on'", "'type':'third_person'"};
    CHECK(vec_distance(view_by_wall(1, "", 50).position,
                       view_by_wall(1, "'avoid':false", 50).position) > 1);
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        for (int frame = 10; frame < 120; frame += 40) {
            View large = view_by_wall(1, cameras[i], frame);
            View small = view_by_wall(0.00025, cameras[i], frame);
            CHECK_NEAR(vec_distance(large.position, small.position), 0, 0.1);
            CHECK_NEAR(degrees_between(large.rotation, small.rotation), 0, 0.5);
        }
    }
}

RUN_TESTS(CASE(follow_keeps_its_distance_from_a_small_drone_in_a_quick_loop),
          CASE(level_cameras_turn_smoothly_through_aerobatics_and_end_up_behind),
          CASE(follow_is_behind_at_the_top_of_a_loop_and_holds_still_in_a_climb),
          CASE(an_endless_tumble_gives_the_same_calm_views_in_any_order),
          CASE(cameras_keep_up_at_any_speed_from_first_frame_to_last),
          CASE(an_ordinary_lag_and_one_that_is_asked_for_are_kept),
          CASE(cameras_are_behind_a_subject_whose_front_is_another_axis),
          CASE(reversing_for_a_while_does_not_turn_the_camera_round),
          CASE(a_subject_with_no_rotation_is_followed_down_z_and_seen_from_the_side_along_x),
          CASE(a_film_starts_and_ends_with_its_subject_unless_the_shot_says_otherwise),
          CASE(commands_say_what_is_left_out_and_how_to_keep_it),
          CASE(a_camera_is_in_place_on_the_frame_in_which_its_subject_appears),
          CASE(a_millimetre_long_subject_gets_the_same_camera_in_proportion))
