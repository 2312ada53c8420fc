// The camera types that have no test program of their own: path, orbit, mounted, first and third
// person, and the game's.
#include "skinned_model.h"
#include "views.h"

// The hero is 2 m tall, and goes along +X at 1 m/s.
static void open_walking_hero(ShotFixture *fixture, const char *shot) {
    start_log("", "{'entity':'hero','shape':'box','size':[1,2,1]}\n"
                  "{'entity':'boss','shape':'box'}\n"
                  "{'t':0,'entity':'hero'}\n"
                  "{'t':10,'entity':'hero','pos':[10,0,0]}\n"
                  "{'t':0,'entity':'boss','pos':[0,0,-9]}\n");
    fixture_open(fixture, "a.jsonl", shot);
}

static double hero_height_on_screen(const ShotFixture *fixture, int64_t frame) {
    Vec3 hero = entity_position(fixture, frame, "hero");
    return point_on_screen(fixture, frame, vec_sub(hero, (Vec3){0, 1, 0})).y -
           point_on_screen(fixture, frame, vec_add(hero, (Vec3){0, 1, 0})).y;
}

static double degrees_turned(const ShotFixture *fixture) {
    double total = 0;
    for (int frame = 1; frame < frame_count(fixture); frame++)
        total +=
            degrees_between(view_at(fixture, frame).rotation, view_at(fixture, frame - 1).rotation);
    return total;
}

TEST(unevenly_timed_keys_are_met_and_never_overshot) {
    ShotFixture fixture;
    open_walking_hero(
        &fixture, "{'output':{'fps':200},'camera':{'type':'path','keys':[{'at':0,'pos':[0,0,9]},"
                  "{'at':0.2,'pos':[10,0,9]},{'at':5,'pos':[10.1,0,9]},{'at':5.5,"
                  "'pos':[20,0,9]}]}}");
    for (int frame = 1; frame < 2000; frame++)
        CHECK(view_at(&fixture, frame).position.x >= view_at(&fixture, frame - 1).position.x);
    CHECK_VEC(view_at(&fixture, 40).position, 10, 0, 9, 1e-12);
    CHECK_VEC(view_at(&fixture, 1000).position, 10.1, 0, 9, 1e-12);
    CHECK_VEC(view_at(&fixture, 1999).position, 20, 0, 9, 0);
    fixture_free(&fixture);
}

TEST(keys_without_times_are_paced_by_arc_length) {
    ShotFixture fixture;
    open_walking_hero(&fixture,
                      "{'camera':{'type':'path','keys':[{'pos':[0,0,9]},{'pos':[1,0.5,9.5]},"
                      "{'pos':[12,3,14]},{'pos':[14,4,12]},{'pos':[20,4,0]}]}}");
    double first_step = vec_distance(view_at(&fixture, 1).position, view_at(&fixture, 0).position);
    for (int frame = 2; frame < 300; frame++)
        CHECK_NEAR(
            vec_distance(view_at(&fixture, frame).position, view_at(&fixture, frame - 1).position) /
                first_step,
            1, 0.02);
    CHECK_VEC(view_at(&fixture, 299).position, 20, 4, 0, 1.02 * first_step);
    fixture_free(&fixture);
}

TEST(a_path_slows_into_a_corner_and_warns_of_keys_past_its_clip) {
    ShotFixture fixture;
    open_walking_hero(&fixture, "{'camera':{'type':'path','keys':[{'pos':[5,2,5]},{'pos':[-5,2,5]},"
                                "{'pos':[-5,2,-5]}]}}");
    CHECK_VEC(view_at(&fixture, 149).position, -5, 2, 5, 0.002);
    CHECK_VEC(view_at(&fixture, 151).position, -5, 2, 5, 0.002);
    CHECK(!*test_warnings);
    fixture_free(&fixture);
    open_walking_hero(&fixture,
                      "{'from':5,'to':7,'camera':{'type':'path','keys':[{'at':5,'pos':[0,3,9]},"
                      "{'at':7}]}}");
    CHECK_CONTAINS(test_warnings, "film seconds into the clip, not world time");
    fixture_free(&fixture);
}

TEST(keys_turn_the_short_way) {
    static const struct {
        double from_degrees, to_degrees, turned_degrees;
    } cases[] = {
        {.from_degrees = 1, .to_degrees = -303, .turned_degrees = 56},
        {.from_degrees = 179, .to_degrees = -179, .turned_degrees = 2},
        {.from_degrees = 40, .to_degrees = 400, .turned_degrees = 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double from_half_angle = cases[i].from_degrees * PI / 360;
        double to_half_angle = cases[i].to_degrees * PI / 360;
        char *shot = rt_format("{'to':3,'camera':{'type':'path','keys':[{'pos':[0,0,9],"
                               "'rot':[0,%.17g,0,%.17g]},{'at':2,'rot':[0,%.17g,0,%.17g]}]}}",
                               sin(from_half_angle), cos(from_half_angle), sin(to_half_angle),
                               cos(to_half_angle));
        ShotFixture fixture;
        open_walking_hero(&fixture, shot);
        free(shot);
        CHECK_NEAR(degrees_turned(&fixture), cases[i].turned_degrees, 1e-3);
        fixture_free(&fixture);
    }
}

TEST(an_orbit_can_go_round_twice) {
    ShotFixture fixture;
    open_walking_hero(&fixture,
                      "{'to':4,'camera':{'type':'orbit','orbit':720,'distance':5,'height':0,"
                      "'half_life':0}}");
    CHECK_NEAR(degrees_turned(&fixture), 720 - 6, 1e-3);
    CHECK_VEC(view_at(&fixture, 15).position, 0.5 - 5, 0, 0, 1e-9);
    CHECK_VEC(view_at(&fixture, 90).position, 3, 0, 5, 1e-9);
    fixture_free(&fixture);
}

TEST(a_path_zooms_and_rolls_and_the_subject_keeps_its_screen_position) {
    ShotFixture fixture;
    open_walking_hero(
        &fixture, "{'camera':{'type':'path','screen':[0.3,0.7],'keys':[{'pos':[0,3,9],'fov':30},"
                  "{'at':5,'pos':[9,1,5],'fov':90,'roll':20},{'at':8,'look_at':'boss',"
                  "'roll':0}]}}");
    for (int frame = 0; frame <= 150; frame++)
        CHECK(frame_position_error(entity_on_screen(&fixture, frame, "hero"), 0.3, 0.7) < 1e-9);
    CHECK(view_at(&fixture, 0).fov_degrees == 30 && view_at(&fixture, 150).fov_degrees == 90);
    CHECK_NEAR(roll_degrees(view_at(&fixture, 150)), 20, 1e-9);
    CHECK(frame_position_error(entity_on_screen(&fixture, 240, "boss"), 0.3, 0.7) < 1e-9);
    CHECK_NEAR(roll_degrees(view_at(&fixture, 240)), 0, 1e-9);
    fixture_free(&fixture);
}

TEST(a_dolly_zoom_relative_to_its_subject_keeps_the_subjects_size) {
    ShotFixture fixture;
    open_walking_hero(&fixture, "{'camera':{'type':'path','relative_to':'hero','dolly_zoom':true,"
                                "'keys':[{'pos':[0,0,2],'fov':90},{'pos':[0,0,22]}]}}");
    CHECK_VEC(view_at(&fixture, 150).position, 5, 0, 12, 1e-6);
    for (int frame = 0; frame < 300; frame += 10)
        CHECK_NEAR(hero_height_on_screen(&fixture, frame), 0.5, 1e-9);
    fixture_free(&fixture);
}

// 2 square metres are 2% of a 16:9 picture that is 7.5 m high.
TEST(coverage_sets_a_fixed_zoom_or_a_following_distance) {
    static const char *const shots[] = {
        "{'camera':{'type':'fixed','pos':[-4,0,9],'coverage':0.02}}",
        "{'camera':{'type':'follow','height':0,'half_life':0,'coverage':0.02}}"};
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        ShotFixture fixture;
        open_walking_hero(&fixture, shots[i]);
        for (int frame = 0; frame < 300; frame += 10)
            CHECK_NEAR(hero_height_on_screen(&fixture, frame), 2 / 7.5, 1e-6);
        fixture_free(&fixture);
    }
}

TEST(a_mounted_camera_moves_with_an_entity_or_a_joint) {
    write_skinned_model("'skin':0");
    start_log("", "{'entity':'a','model':'puppet.gltf'}\n"
                  "{'t':3,'trauma':0}\n"
                  "{'t':0,'entity':'a','pos':[0,5,0],"
                  "'rot':[0,0,0.70710678118654752,0.70710678118654752],'anim':'linear',"
                  "'anim_time':0}\n"
                  "{'t':2,'entity':'a','anim':'linear','anim_time':2}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'type':'mounted','pos':[1,0,3]},'to':2,'clips':[{},"
                 "{'camera':{'joint':'tip'}},{'camera':{'level_horizon':true}}]}");
    CHECK_VEC(view_at(&fixture, 30).position, 0, 6, 3, 1e-6);
    CHECK_VEC(quat_rotate(view_at(&fixture, 30).rotation, (Vec3){0, 1, -1}), -1, 0, 1, 1e-6);
    CHECK_VEC(view_at(&fixture, 90).position, 0, 12, 3, 1e-6);
    CHECK_NEAR(roll_degrees(view_at(&fixture, 150)), 0, 1e-9);
    fixture_free(&fixture);
    CHECK(!fixture_try_open(&fixture, "a.jsonl", "{'camera':{'type':'mounted','joint':'top'}}"));
    CHECK_CONTAINS(test_report.message,
                   "camera: joint: the replay has no joint \"top\"; the nearest");
}

TEST(a_flick_in_one_tick_is_smoothed_without_lag) {
    start_log("", "");
    for (int tick = 0; tick <= 240; tick++)
        append_text(
            "a.jsonl", "{'t':%.17g,'camera':'game','pos':[%.17g,0,0],'rot':[0,%.17g,0,%.17g]}\n",
            tick / 60.0, tick / 6.0, tick > 120 ? sin(PI / 12) : 0, tick > 120 ? cos(PI / 12) : 1);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'output':{'fps':120},'camera':{'smoothing':0.4}}");
    CHECK(largest_camera_step(&fixture).degrees < 0.7);
    CHECK_NEAR(degrees_between(view_at(&fixture, 241).rotation, QUAT_IDENTITY), 15,
               0.01); // mid flick
    for (int frame = 3; frame < 477; frame++)
        CHECK_NEAR(view_at(&fixture, frame).position.x, frame / 12.0, 1e-6);
    fixture_free(&fixture);
}

TEST(third_person_repeats_the_recorded_rig_and_takes_changes) {
    ShotFixture game, simulated;
    const char *arena = SOURCE_ROOT "/replays/arena.take";
    fixture_open(&game, arena, "{}");
    fixture_open(&simulated, arena, "{'camera':{'type':'third_person','avoid':false}}");
    for (int frame = 0; frame < frame_count(&game); frame++) {
        View a = view_at(&game, frame);
        View b = view_at(&simulated, frame);
        CHECK(vec_distance(a.position, b.position) < 1e-9 && a.fov_degrees == b.fov_degrees);
        CHECK(degrees_between(a.rotation, b.rotation) < 1e-5);
    }
    fixture_free(&simulated);
    fixture_open(&simulated, arena,
                 "{'camera':{'type':'third_person','rig':{'stand':{'length_a':9,'length_b':9}}}}");
    CHECK_NEAR(
        vec_distance(view_at(&simulated, 0).position, entity_position(&simulated, 0, "hero")), 9.5,
        0.5);
    fixture_free(&simulated);
    fixture_free(&game);
}

// 450 counts of 0.1 degrees look down by 45, where an arm of 4 m and 2 m is 2.530 m long.
TEST(a_log_with_only_look_inputs_drives_first_and_third_person) {
    start_log("", "{'entity':'hero','shape':'box','size':[0.6,1.8,0.6]}\n"
                  "{'input':'look_y','kind':'delta'}\n"
                  "{'t':0,'entity':'hero','pos':[0,0.9,0]}\n"
                  "{'t':1,'input':'look_y','value':450}\n"
                  "{'t':4,'trauma':0}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'rig':{'mouse':{'degrees_per_count':0.1,'setting':1},"
                 "'min_pitch':-80,'stand':{'offset':[0,1,0],'length_a':4,'length_b':2,"
                 "'eye':[0,1.7,0],'neck':0}}},'clips':[{'camera':{'type':'third_person'}},"
                 "{'camera':{'type':'first_person'}}]}");
    CHECK_VEC(view_at(&fixture, 15).position, 0, 1, -4, 1e-6);
    CHECK_VEC(view_at(&fixture, 90).position, 0, 1 + 2.530 * sqrt(0.5), -2.530 * sqrt(0.5), 1e-3);
    CHECK_VEC(view_at(&fixture, 210).position, 0, 1.7, 0, 1e-6);
    CHECK_VEC(quat_rotate(view_at(&fixture, 210).rotation, (Vec3){0, 0, -1}), 0, -sqrt(0.5),
              sqrt(0.5), 1e-9);
    CHECK(prepared_shot_evaluate(&fixture.prepared, 90, 0).hidden_body == LEVEL_BODY);
    CHECK(prepared_shot_evaluate(&fixture.prepared, 210, 0).hidden_body ==
          scene_find_body(fixture.scene, "hero", &test_report));
    fixture_free(&fixture);
}

static View first_game_view(const char *header, const char *camera_keys, const char *shot) {
    write_text("a.jsonl",
               "{'retake_log':1%s}\n"
               "{'t':0,'camera':'game','pos':[0,2,9],'fov':45%s}\n"
               "{'t':1,'trauma':0.6}\n"
               "{'t':2,'trauma':0}\n",
               header, camera_keys);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", shot);
    CameraState state = prepared_shot_evaluate(&fixture.prepared, 0, 0);
    CHECK_NEAR(state.trauma, 0.35, 1e-15);
    fixture_free(&fixture);
    return state.view;
}

TEST(the_game_camera_is_shaken_once_with_the_recorded_seed) {
    const double documented = 0.00044333757637514073; // docs/shake.md
    CHECK(first_game_view(",'seed':7", "", "{'from':1.25}").rotation.y == documented);
    CHECK(first_game_view(",'seed':7", "", "{'from':1.25,'to':0,'speed':0.1}").rotation.y ==
          documented);
    CHECK(first_game_view(",'seed':8", "", "{'from':1.25}").rotation.y != documented);
    CHECK(first_game_view(",'seed':8", "", "{'from':1.25,'shake':{'seed':7}}").rotation.y ==
          documented);
    CHECK_NEAR(first_game_view(",'seed':7", "", "{'from':1.25,'shake':{'scale':2}}").rotation.y,
               2 * documented, 1e-6);
    CHECK(first_game_view(",'seed':7", ",'shaken':true", "{'from':1.25}").rotation.w == 1);
}

RUN_TESTS(CASE(unevenly_timed_keys_are_met_and_never_overshot),
          CASE(keys_without_times_are_paced_by_arc_length),
          CASE(a_path_slows_into_a_corner_and_warns_of_keys_past_its_clip),
          CASE(keys_turn_the_short_way), CASE(an_orbit_can_go_round_twice),
          CASE(a_path_zooms_and_rolls_and_the_subject_keeps_its_screen_position),
          CASE(a_dolly_zoom_relative_to_its_subject_keeps_the_subjects_size),
          CASE(coverage_sets_a_fixed_zoom_or_a_following_distance),
          CASE(a_mounted_camera_moves_with_an_entity_or_a_joint),
          CASE(a_flick_in_one_tick_is_smoothed_without_lag),
          CASE(third_person_repeats_the_recorded_rig_and_takes_changes),
          CASE(a_log_with_only_look_inputs_drives_first_and_third_person),
          CASE(the_game_camera_is_shaken_once_with_the_recorded_seed))
