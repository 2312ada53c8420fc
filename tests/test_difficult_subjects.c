// Default films of subjects that appear late, leave early, loop, speed, or travel backwards.
#include "views.h"

static const Vec3 FORWARD = {0, 0, 1};

// A subject that flies along the +Z of its attitude.
typedef struct {
    Quat (*attitude)(double time);
    double seconds, speed;
    Vec3 start;
    double scale;         // of its box, which is 2 by 1 by 4; 0 for 1
    Quat model_rotation;  // turns the recorded rotation further; all zeroes for none
    double reversal_time; // after which it flies backwards; 0 for never
} TestFlight;

static void write_flight(TestFlight flight) {
    const double rate = 20; // samples a second
    const double scale = flight.scale > 0 ? flight.scale : 1;
    Quat model_rotation = quat_dot(flight.model_rotation, flight.model_rotation) > 0
                              ? flight.model_rotation
                              : QUAT_IDENTITY;
    write_text("a.jsonl", "{'retake_log':1}\n{'entity':'a','shape':'box','size':[%g,%g,%g]}\n",
               2 * scale, scale, 4 * scale);
    Vec3 position = flight.start;
    for (int i = 0; i <= flight.seconds * rate; i++) {
        double time = i / rate;
        Quat rotation = quat_mul(flight.attitude(time), model_rotation);
        append_text("a.jsonl",
                    "{'t':%g,'entity':'a','pos':[%.17g,%.17g,%.17g],'rot':[%.9f,%.9f,%.9f,%.9f]}\n",
                    time, position.x, position.y, position.z, rotation.x, rotation.y, rotation.z,
                    rotation.w);
        double direction = flight.reversal_time > 0 && time >= flight.reversal_time ? -1 : 1;
        position =
            vec_add(position, vec_scale(quat_rotate(flight.attitude(time + 0.5 / rate), FORWARD),
                                        direction * flight.speed / rate));
    }
}

static double fraction_through(double time, double start, double end) {
    return clamp((time - start) / (end - start), 0, 1);
}

// The angles are in degrees.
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
    return attitude(40, 360 * fraction_through(time, 1, 11), 0);
}

static Quat split_s(double time) {
    return attitude(40, -180 * fraction_through(time, 3, 8), 180 * fraction_through(time, 1, 3));
}

static Quat rolling_climb(double time) {
    return quat_mul(attitude(40, 90 * fraction_through(time, 1, 4) + sin(3 * time), 0),
                    attitude(sin(5 * time), 0, 360 * fraction_through(time, 5, 10)));
}

static Quat dive(double time) {
    return attitude(40, -90 * (fraction_through(time, 1, 3) - fraction_through(time, 8, 11)), 0);
}

static Quat barrel_roll(double time) {
    double progress = fraction_through(time, 2, 8);
    return quat_mul(attitude(40, 0, 360 * progress), attitude(0, 30 * sin(PI * progress), 0));
}

static Quat tumbling(double time) {
    return attitude(40, 200 * time, 0);
}

// `camera` is the members of the shot's camera.
static void open_with_camera(ShotFixture *fixture, const char *camera) {
    char *shot = rt_format("{'camera':{%s}}", camera);
    fixture_open(fixture, "a.jsonl", shot);
    free(shot);
}

// The cosine of the horizontal angle between the view and the subject's travel.
static double view_along_travel(const ShotFixture *fixture, int64_t frame) {
    const Vec3 horizontal = {1, 0, 1};
    Vec3 travel =
        vec_sub(entity_position(fixture, frame + 1, "a"), entity_position(fixture, frame, "a"));
    Vec3 ahead = quat_rotate(view_at(fixture, frame).rotation, (Vec3){0, 0, -1});
    return vec_dot(vec_normalize(vec_mul_components(travel, horizontal)),
                   vec_normalize(vec_mul_components(ahead, horizontal)));
}

static double distance_at(const ShotFixture *fixture, int64_t frame) {
    return vec_distance(view_at(fixture, frame).position, entity_position(fixture, frame, "a"));
}

TEST(level_cameras_turn_smoothly_through_aerobatics_and_end_up_behind) {
    Quat (*const manoeuvres[])(double) = {loop, split_s, rolling_climb, dive, barrel_roll};
    static const struct {
        const char *camera;
        bool sees_subject;
    } cameras[] = {{"", true},
                   {"'heading':'travel'", true},
                   {"'type':'lock_on'", true},
                   {"'type':'third_person'", true},
                   {"'type':'first_person'", false},
                   {"'type':'mounted','level_horizon':true", false}};
    for (size_t i = 0; i < COUNT_OF(manoeuvres); i++) {
        write_flight((TestFlight){.attitude = manoeuvres[i], .seconds = 13, .speed = 60});
        for (size_t j = 0; j < COUNT_OF(cameras); j++) {
            ShotFixture fixture;
            open_with_camera(&fixture, cameras[j].camera);
            CHECK(largest_camera_step(&fixture).degrees < 8);
            for (int64_t frame = 0; frame < frame_count(&fixture); frame += 3) {
                CHECK(!cameras[j].sees_subject ||
                      frame_position_error(entity_on_screen(&fixture, frame, "a"), 0.5, 0.5) <
                          0.45);
                CHECK_NEAR(roll_degrees(view_at(&fixture, frame)), 0, 0.5);
            }
            CHECK(manoeuvres[i] == rolling_climb || view_along_travel(&fixture, 385) > 0.9);
            fixture_free(&fixture);
        }
    }
}

TEST(follow_is_behind_at_the_top_of_a_loop_and_holds_still_in_a_climb) {
    ShotFixture fixture;
    write_flight((TestFlight){.attitude = loop, .seconds = 13, .speed = 60});
    open_with_camera(&fixture, "");
    CHECK(view_along_travel(&fixture, 180) > 0.99);
    fixture_free(&fixture);
    write_flight((TestFlight){.attitude = rolling_climb, .seconds = 13, .speed = 60});
    open_with_camera(&fixture, "");
    for (int64_t frame = 180; frame < frame_count(&fixture); frame++)
        CHECK(degrees_between(view_at(&fixture, frame).rotation, view_at(&fixture, 180).rotation) <
              3);
    fixture_free(&fixture);
}

static Quat quick_loop(double time) {
    return attitude(40, 360 * fraction_through(time, 1, 4), 0);
}

TEST(follow_keeps_its_distance_from_a_small_drone_in_a_quick_loop) {
    ShotFixture fixture;
    write_flight((TestFlight){.attitude = straight, .seconds = 1, .speed = 0.001, .scale = 0.08});
    open_with_camera(&fixture, "'avoid':false");
    const double at_rest = distance_at(&fixture, 0);
    fixture_free(&fixture);
    write_flight((TestFlight){.attitude = quick_loop, .seconds = 5, .speed = 8, .scale = 0.08});
    open_with_camera(&fixture, "'avoid':false");
    for (int64_t frame = 0; frame < frame_count(&fixture); frame++)
        CHECK(distance_at(&fixture, frame) > 0.75 * at_rest);
    fixture_free(&fixture);
}

TEST(an_endless_tumble_gives_the_same_calm_views_in_any_order) {
    write_flight((TestFlight){.attitude = tumbling, .seconds = 100, .speed = 0.1});
    ShotFixture whole;
    open_with_camera(&whole, "'avoid':false");
    CHECK(largest_camera_step(&whole).degrees < 2);
    for (int second = 95; second > 0; second -= 9) {
        ShotFixture part;
        char *shot = rt_format("{'from':%d,'camera':{'avoid':false}}", second);
        fixture_open(&part, "a.jsonl", shot);
        free(shot);
        View expected = view_at(&whole, 30 * (int64_t)second);
        View view = view_at(&part, 0);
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
    static const TestFlight flights[] = {
        {.attitude = straight, .seconds = 2, .speed = 1000},
        {.attitude = straight, .seconds = 2, .speed = 8000, .start = {7e6, 4e5, 0}},
        {.attitude = straight, .seconds = 2, .speed = 3e5, .start = {1e9, 0, -1e9}}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        ShotFixture fixture;
        write_flight((TestFlight){.attitude = straight, .seconds = 2});
        open_with_camera(&fixture, cameras[i]);
        double at_rest = distance_at(&fixture, 0);
        fixture_free(&fixture);
        for (size_t j = 0; j < COUNT_OF(flights); j++) {
            write_flight(flights[j]);
            open_with_camera(&fixture, cameras[i]);
            for (int64_t frame = 0; frame < frame_count(&fixture); frame++)
                CHECK_NEAR(distance_at(&fixture, frame) / at_rest, 1, 0.13);
            fixture_free(&fixture);
        }
    }
}

// A steady lag is speed x half-life / ln 2, less half a step of the 120 Hz grid.
TEST(an_ordinary_lag_and_one_that_is_asked_for_are_kept) {
    ShotFixture fixture;
    write_flight((TestFlight){.attitude = straight, .seconds = 2, .speed = 40});
    open_with_camera(&fixture, "'distance':6,'height':0");
    for (int frame = 0; frame < 60; frame += 5)
        CHECK_NEAR(distance_at(&fixture, frame), 6 + 40 * (0.03 / log(2) - 1 / 240.0), 0.02);
    fixture_free(&fixture);
    write_flight((TestFlight){.attitude = straight, .seconds = 2, .speed = 1000});
    open_with_camera(&fixture, "'distance':6,'height':0,'half_life':0.03");
    CHECK_NEAR(distance_at(&fixture, 30), 6 + 1000 * (0.03 / log(2) - 1 / 240.0), 0.2);
    fixture_free(&fixture);
}

TEST(cameras_are_behind_a_subject_whose_front_is_another_axis) {
    static const char *const cameras[] = {"",
                                          "'type':'lock_on'",
                                          "'type':'third_person'",
                                          "'type':'first_person'",
                                          "'type':'mounted'",
                                          "'type':'mounted','level_horizon':true"};
    const Quat model_rotations[] = {
        rotation_from_degrees(0, 180, 0), rotation_from_degrees(0, 90, 0),
        rotation_from_degrees(90, 0, 0),
        quat_mul(rotation_from_degrees(0, -90, 0), rotation_from_degrees(-90, 0, 0))};
    for (size_t i = 0; i < COUNT_OF(model_rotations); i++) {
        write_flight((TestFlight){
            .attitude = weaving, .seconds = 4, .speed = 10, .model_rotation = model_rotations[i]});
        for (size_t j = 0; j < COUNT_OF(cameras); j++) {
            ShotFixture fixture;
            open_with_camera(&fixture, cameras[j]);
            for (int frame = 0; frame < 115; frame += 19) {
                CHECK(view_along_travel(&fixture, frame) > 0.9);
                CHECK_NEAR(roll_degrees(view_at(&fixture, frame)), 0, 0.5);
            }
            fixture_free(&fixture);
        }
    }
    write_flight((TestFlight){
        .attitude = loop, .seconds = 13, .speed = 60, .model_rotation = model_rotations[0]});
    CHECK(run_retake("camera a.jsonl -o a.csv") == 0);
    CHECK_CONTAINS(read_text("stderr"), "travels along its own -Z");
    ShotFixture fixture;
    open_with_camera(&fixture, "'heading':'facing'");
    CHECK(view_along_travel(&fixture, 10) < -0.99);
    fixture_free(&fixture);
}

TEST(reversing_for_a_while_does_not_turn_the_camera_round) {
    const Quat model_rotations[] = {QUAT_IDENTITY, rotation_from_degrees(0, 180, 0)};
    const double reversal_time[] = {4, 8.5};
    for (size_t i = 0; i < COUNT_OF(model_rotations); i++) {
        write_flight((TestFlight){.attitude = weaving,
                                  .seconds = 10,
                                  .speed = 5,
                                  .model_rotation = model_rotations[i],
                                  .reversal_time = reversal_time[i]});
        ShotFixture fixture;
        open_with_camera(&fixture, "");
        CHECK(view_along_travel(&fixture, 60) > 0.99 && view_along_travel(&fixture, 290) < -0.99);
        CHECK(largest_camera_step(&fixture).degrees < 1.5);
        fixture_free(&fixture);
    }
}

TEST(a_subject_with_no_rotation_is_followed_down_z_and_seen_from_the_side_along_x) {
    ShotFixture fixture;
    start_log("", "{'entity':'a','shape':'box'}\n{'t':0,'entity':'a'}\n"
                  "{'t':4,'entity':'a','pos':[0,0,-20]}\n");
    open_with_camera(&fixture, "");
    CHECK(view_along_travel(&fixture, 60) > 0.99);
    fixture_free(&fixture);
    start_log("", "{'entity':'a','shape':'box'}\n{'t':0,'entity':'a'}\n"
                  "{'t':4,'entity':'a','pos':[20,0,0]}\n");
    open_with_camera(&fixture, "");
    CHECK_NEAR(view_along_travel(&fixture, 60), 0, 0.15);
    fixture_free(&fixture);
}

// The replay runs for a minute. "a" is there from 20 s to 30 s, and "b" from 10 s to 40 s.
static void write_short_lived_subjects(void) {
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
    write_short_lived_subjects();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ShotFixture fixture;
        char *shot = rt_format("{%s}", cases[i].shot);
        fixture_open(&fixture, "a.jsonl", shot);
        free(shot);
        CHECK_NEAR(world_time_at(&fixture, 0), cases[i].from, 0);
        CHECK_NEAR(world_time_at(&fixture, frame_count(&fixture) - 1), cases[i].to, 0.04);
        fixture_free(&fixture);
    }
    append_text("a.jsonl", "{'t':0,'camera':'game'}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{}");
    assert_int_equal(frame_count(&fixture), 1800);
    fixture_free(&fixture);
}

TEST(commands_say_what_is_left_out_and_how_to_keep_it) {
    static const char *const commands[] = {
        "camera a.jsonl -q -o a.csv", "direct a.jsonl -q --length 3 -o a.json",
        "review a.jsonl -q --set camera.type=follow --vs path.json -o a.csv"};
    write_text("path.json", "{'camera':{'type':'path','keys':{'pos':[0,9,9]}}}");
    write_short_lived_subjects();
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
    write_short_lived_subjects();
    ShotFixture fixture;
    open_with_camera(&fixture, "'heading':'travel','smoothing':0.3");
    CHECK(view_along_travel(&fixture, 0) > 0.999);
    CHECK_NEAR(distance_at(&fixture, 0), distance_at(&fixture, 90), 0.02);
    fixture_free(&fixture);
}

// The view of a subject that passes a wall which is in the camera's way. Everything is scaled by
// `scale`, and the view's position is scaled back.
static View view_by_wall(double scale, const char *camera, int64_t frame) {
    write_flight(
        (TestFlight){.attitude = weaving, .seconds = 4, .speed = 5 * scale, .scale = scale});
    append_text("a.jsonl",
                "{'entity':'wall','shape':'box','size':[%g,%g,%g]}\n"
                "{'t':0,'entity':'wall','pos':[0,%g,%g]}\n",
                30 * scale, 9 * scale, scale, 5.3 * scale, 5 * scale);
    ShotFixture fixture;
    open_with_camera(&fixture, camera);
    View view = view_at(&fixture, frame);
    fixture_free(&fixture);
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
