// Cameras that go where they are told: path, orbit, fixed, mounted, and the player's own.
#include "skinned_model.h"
#include "views.h"

// The hero is 2 m tall, and goes along +X at 1 m/s.
static void open_shot(ShotFixture *set, const char *shot) {
    start_log("",
              "{'entity':'hero','shape':'box','size':[1,2,1]}\n{'entity':'boss','shape':'box'}\n"
              "{'t':0,'entity':'hero'}\n{'t':10,'entity':'hero','pos':[10,0,0]}\n"
              "{'t':0,'entity':'boss','pos':[0,0,-9]}\n");
    fixture_open(set, "a.jsonl", shot);
}

static double height_on_screen(const ShotFixture *set, int64_t frame) {
    Vec3 hero = entity_position(set, frame, "hero");
    return point_on_screen(set, frame, vec_sub(hero, (Vec3){0, 1, 0})).y -
           point_on_screen(set, frame, vec_add(hero, (Vec3){0, 1, 0})).y;
}

static double degrees_turned(const ShotFixture *set) {
    double total = 0;
    for (int frame = 1; frame < frame_count(set); frame++)
        total += degrees_between(view_at(set, frame).rotation, view_at(set, frame - 1).rotation);
    return total;
}

TEST(unevenly_timed_keys_are_met_and_never_overshot) {
    ShotFixture set;
    open_shot(&set,
              "{'output':{'fps':200},'camera':{'type':'path','keys':[{'at':0,'pos':[0,0,9]},"
              "{'at':0.2,'pos':[10,0,9]},{'at':5,'pos':[10.1,0,9]},{'at':5.5,'pos':[20,0,9]}]}}");
    for (int frame = 1; frame < 2000; frame++)
        CHECK(view_at(&set, frame).position.x >= view_at(&set, frame - 1).position.x);
    CHECK_VEC(view_at(&set, 40).position, 10, 0, 9, 1e-12);
    CHECK_VEC(view_at(&set, 1000).position, 10.1, 0, 9, 1e-12);
    CHECK_VEC(view_at(&set, 1999).position, 20, 0, 9, 0);
    fixture_free(&set);
}

TEST(keys_without_times_are_paced_by_arc_length) {
    ShotFixture set;
    open_shot(&set, "{'camera':{'type':'path','keys':[{'pos':[0,0,9]},{'pos':[1,0.5,9.5]},"
                    "{'pos':[12,3,14]},{'pos':[14,4,12]},{'pos':[20,4,0]}]}}");
    double usual = vec_distance(view_at(&set, 1).position, view_at(&set, 0).position);
    for (int frame = 2; frame < 300; frame++)
        CHECK_NEAR(vec_distance(view_at(&set, frame).position, view_at(&set, frame - 1).position) /
                       usual,
                   1, 0.02);
    CHECK_VEC(view_at(&set, 299).position, 20, 4, 0, 1.02 * usual);
    fixture_free(&set);
}

TEST(a_path_slows_into_a_corner_and_warns_of_keys_past_its_clip) {
    ShotFixture set;
    open_shot(
        &set,
        "{'camera':{'type':'path','keys':[{'pos':[5,2,5]},{'pos':[-5,2,5]},{'pos':[-5,2,-5]}]}}");
    CHECK_VEC(view_at(&set, 149).position, -5, 2, 5, 0.002);
    CHECK_VEC(view_at(&set, 151).position, -5, 2, 5, 0.002);
    CHECK(!*test_warnings);
    fixture_free(&set);
    open_shot(
        &set,
        "{'from':5,'to':7,'camera':{'type':'path','keys':[{'at':5,'pos':[0,3,9]},{'at':7}]}}");
    CHECK_CONTAINS(test_warnings, "film seconds into the clip, not world time");
    fixture_free(&set);
}

TEST(keys_turn_the_short_way) {
    static const double cases[][3] = {{1, -303, 56}, {179, -179, 2}, {40, 400, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double a = cases[i][0] * PI / 360, b = cases[i][1] * PI / 360;
        char *shot = rt_format(
            "{'to':3,'camera':{'type':'path','keys':[{'pos':[0,0,9],'rot':[0,%.17g,0,%.17g]},"
            "{'at':2,'rot':[0,%.17g,0,%.17g]}]}}",
            sin(a), cos(a), sin(b), cos(b));
        ShotFixture set;
        open_shot(&set, shot);
        free(shot);
        CHECK_NEAR(degrees_turned(&set), cases[i][2], 1e-3);
        fixture_free(&set);
    }
}

TEST(an_orbit_can_go_round_twice) {
    ShotFixture set;
    open_shot(
        &set,
        "{'to':4,'camera':{'type':'orbit','orbit':720,'distance':5,'height':0,'half_life':0}}");
    CHECK_NEAR(degrees_turned(&set), 720 - 6, 1e-3);
    CHECK_VEC(view_at(&set, 15).position, 0.5 - 5, 0, 0, 1e-9);
    CHECK_VEC(view_at(&set, 90).position, 3, 0, 5, 1e-9);
    fixture_free(&set);
}

TEST(a_path_zooms_and_rolls_and_the_subject_keeps_its_point) {
    ShotFixture set;
    open_shot(&set,
              "{'camera':{'type':'path','screen':[0.3,0.7],'keys':[{'pos':[0,3,9],'fov':30},"
              "{'at':5,'pos':[9,1,5],'fov':90,'roll':20},{'at':8,'look_at':'boss','roll':0}]}}");
    for (int frame = 0; frame <= 150; frame++)
        CHECK(frame_position_error(entity_on_screen(&set, frame, "hero"), 0.3, 0.7) < 1e-9);
    CHECK(view_at(&set, 0).fov_degrees == 30 && view_at(&set, 150).fov_degrees == 90);
    CHECK_NEAR(roll_degrees(view_at(&set, 150)), 20, 1e-9);
    CHECK(frame_position_error(entity_on_screen(&set, 240, "boss"), 0.3, 0.7) < 1e-9);
    CHECK_NEAR(roll_degrees(view_at(&set, 240)), 0, 1e-9);
    fixture_free(&set);
}

TEST(a_dolly_zoom_that_goes_with_its_subject_keeps_its_size) {
    ShotFixture set;
    open_shot(&set, "{'camera':{'type':'path','relative_to':'hero','dolly_zoom':true,"
                    "'keys':[{'pos':[0,0,2],'fov':90},{'pos':[0,0,22]}]}}");
    CHECK_VEC(view_at(&set, 150).position, 5, 0, 12, 1e-6);
    for (int frame = 0; frame < 300; frame += 10)
        CHECK_NEAR(height_on_screen(&set, frame), 0.5, 1e-9);
    fixture_free(&set);
}

// 2 square metres are 2% of a 16:9 picture that is 7.5 m high.
TEST(coverage_sets_a_fixed_zoom_or_a_following_distance) {
    static const char *const shots[] = {
        "{'camera':{'type':'fixed','pos':[-4,0,9],'coverage':0.02}}",
        "{'camera':{'type':'follow','height':0,'half_life':0,'coverage':0.02}}"};
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        ShotFixture set;
        open_shot(&set, shots[i]);
        for (int frame = 0; frame < 300; frame += 10)
            CHECK_NEAR(height_on_screen(&set, frame), 2 / 7.5, 1e-6);
        fixture_free(&set);
    }
}

TEST(a_mounted_camera_rides_an_entity_or_a_joint) {
    write_skinned_model("'skin':0");
    start_log(
        "", "{'entity':'a','model':'puppet.gltf'}\n{'t':3,'trauma':0}\n"
            "{'t':0,'entity':'a','pos':[0,5,0],'rot':[0,0,0.70710678118654752,0.70710678118654752],"
            "'anim':'linear','anim_time':0}\n{'t':2,'entity':'a','anim':'linear','anim_time':2}\n");
    ShotFixture set;
    fixture_open(&set, "a.jsonl",
                 "{'camera':{'type':'mounted','pos':[1,0,3]},'to':2,"
                 "'clips':[{},{'camera':{'joint':'tip'}},{'camera':{'level_horizon':true}}]}");
    CHECK_VEC(view_at(&set, 30).position, 0, 6, 3, 1e-6);
    CHECK_VEC(quat_rotate(view_at(&set, 30).rotation, (Vec3){0, 1, -1}), -1, 0, 1, 1e-6);
    CHECK_VEC(view_at(&set, 90).position, 0, 12, 3, 1e-6);
    CHECK_NEAR(roll_degrees(view_at(&set, 150)), 0, 1e-9);
    fixture_free(&set);
    CHECK(!fixture_try_open(&set, "a.jsonl", "{'camera':{'type':'mounted','joint':'top'}}"));
    CHECK_CONTAINS(test_report.message,
                   "camera: joint: the replay has no joint \"top\"; the nearest");
}

TEST(a_flick_in_one_tick_is_smoothed_without_lag) {
    start_log("", "");
    for (int tick = 0; tick <= 240; tick++)
        append_text(
            "a.jsonl", "{'t':%.17g,'camera':'game','pos':[%.17g,0,0],'rot':[0,%.17g,0,%.17g]}\n",
            tick / 60.0, tick / 6.0, tick > 120 ? sin(PI / 12) : 0, tick > 120 ? cos(PI / 12) : 1);
    ShotFixture set;
    fixture_open(&set, "a.jsonl", "{'output':{'fps':120},'camera':{'smoothing':0.4}}");
    CHECK(largest_camera_step(&set).degrees < 0.7);
    CHECK_NEAR(degrees_between(view_at(&set, 241).rotation, QUAT_IDENTITY), 15, 0.01); // mid flick
    for (int frame = 3; frame < 477; frame++)
        CHECK_NEAR(view_at(&set, frame).position.x, frame / 12.0, 1e-6);
    fixture_free(&set);
}

TEST(third_person_re_drives_the_recorded_rig_and_takes_changes) {
    ShotFixture game, driven;
    const char *arena = SOURCE_ROOT "/replays/arena.take";
    fixture_open(&game, arena, "{}");
    fixture_open(&driven, arena, "{'camera':{'type':'third_person','avoid':false}}");
    for (int frame = 0; frame < frame_count(&game); frame++) {
        View a = view_at(&game, frame), b = view_at(&driven, frame);
        CHECK(vec_distance(a.position, b.position) < 1e-9 && a.fov_degrees == b.fov_degrees);
        CHECK(degrees_between(a.rotation, b.rotation) < 1e-5);
    }
    fixture_free(&driven);
    fixture_open(&driven, arena,
                 "{'camera':{'type':'third_person','rig':{'stand':{'length_a':9,'length_b':9}}}}");
    CHECK_NEAR(vec_distance(view_at(&driven, 0).position, entity_position(&driven, 0, "hero")), 9.5,
               0.5);
    fixture_free(&driven);
    fixture_free(&game);
}

// 450 counts of 0.1 degrees look down by 45, where an arm of 4 m and 2 m is 2.530 m long.
TEST(a_log_with_only_look_inputs_drives_both_persons) {
    start_log(
        "",
        "{'entity':'hero','shape':'box','size':[0.6,1.8,0.6]}\n{'input':'look_y','kind':'delta'}\n"
        "{'t':0,'entity':'hero','pos':[0,0.9,0]}\n{'t':1,'input':'look_y','value':450}\n{'t':4,'"
        "trauma':0}\n");
    ShotFixture set;
    fixture_open(
        &set, "a.jsonl",
        "{'camera':{'rig':{'mouse':{'degrees_per_count':0.1,'setting':1},'min_pitch':-80,"
        "'stand':{'offset':[0,1,0],'length_a':4,'length_b':2,'eye':[0,1.7,0],'neck':0}}},"
        "'clips':[{'camera':{'type':'third_person'}},{'camera':{'type':'first_person'}}]}");
    CHECK_VEC(view_at(&set, 15).position, 0, 1, -4, 1e-6);
    CHECK_VEC(view_at(&set, 90).position, 0, 1 + 2.530 * sqrt(0.5), -2.530 * sqrt(0.5), 1e-3);
    CHECK_VEC(view_at(&set, 210).position, 0, 1.7, 0, 1e-6);
    CHECK_VEC(quat_rotate(view_at(&set, 210).rotation, (Vec3){0, 0, -1}), 0, -sqrt(0.5), sqrt(0.5),
              1e-9);
    CHECK(prepared_shot_evaluate(&set.prepared, 90, 0).hidden_body == LEVEL_BODY);
    CHECK(prepared_shot_evaluate(&set.prepared, 210, 0).hidden_body ==
          scene_find_body(set.scene, "hero", &test_report));
    fixture_free(&set);
}

RUN_TESTS(CASE(unevenly_timed_keys_are_met_and_never_overshot),
          CASE(keys_without_times_are_paced_by_arc_length),
          CASE(a_path_slows_into_a_corner_and_warns_of_keys_past_its_clip),
          CASE(keys_turn_the_short_way), CASE(an_orbit_can_go_round_twice),
          CASE(a_path_zooms_and_rolls_and_the_subject_keeps_its_point),
          CASE(a_dolly_zoom_that_goes_with_its_subject_keeps_its_size),
          CASE(coverage_sets_a_fixed_zoom_or_a_following_distance),
          CASE(a_mounted_camera_rides_an_entity_or_a_joint),
          CASE(a_flick_in_one_tick_is_smoothed_without_lag),
          CASE(third_person_re_drives_the_recorded_rig_and_takes_changes),
          CASE(a_log_with_only_look_inputs_drives_both_persons))
