// The feel kit's following, framing, input and rig, against values worked out by hand.
#include "support.h"

#include <retake/rig.h>

static Vec3 view_direction(View view) {
    return quat_rotate(view.rotation, (Vec3){0, 0, -1});
}

TEST(a_half_life_halves_the_gap_at_any_tick_rate) {
    for (int rate = 20; rate <= 240; rate += 55) {
        double value = 0;
        Quat rotation = QUAT_IDENTITY;
        for (int tick = 0; tick < rate; tick++) {
            value = retake_damp(value, 8, 0.5, 1.0 / rate);
            rotation =
                retake_damp_rotation(rotation, rotation_from_degrees(0, 80, 0), 0.5, 1.0 / rate);
        }
        CHECK_NEAR(value, 6, 1e-12);
        CHECK_NEAR(degrees_between(rotation, rotation_from_degrees(0, 60, 0)), 0, 1e-10);
    }
    CHECK(retake_half_life_weight(1 / 60.0, 1 / 60.0) == 0.5 && retake_damp(1, 3, 0, 0.01) == 3);
}

TEST(the_arctangent_agrees_with_libm) {
    for (int i = -179; i < 180; i++)
        CHECK_NEAR(retake_atan2(3 * sin(i * 0.0175), 3 * cos(i * 0.0175)), i * 0.0175 * 180 / PI,
                   1e-12);
}

TEST(following_has_separate_half_lives_across_up_and_down) {
    const RetakeFollow follow = {.half_life = 0.5, .up_half_life = 1, .down_half_life = 0.25};
    RetakeFollowState start = retake_follow_start((Vec3){0});
    CHECK_VEC(retake_follow_step(&follow, start, (Vec3){16, 16, 0}, 0, 1).position, 12, 8, 0,
              1e-12);
    CHECK_VEC(retake_follow_step(&follow, start, (Vec3){0, -16, 16}, 0, 1).position, 0, -15, 12,
              1e-12);
}

TEST(following_keeps_its_height_during_a_jump) {
    static const struct {
        double subject_height;
        bool is_airborne;
        double camera_height;
    } steps[] = {{1.5, true, 0}, {1, true, 0},     {1, false, 1}, // to a ledge
                 {2, true, 1},   {0.5, true, 0.5}, {0, false, 0}, // off it
                 {5, true, 3}};                                   // out of the frame
    RetakeFollowState follow_state = retake_follow_start((Vec3){0});
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        follow_state =
            retake_follow_step(&(RetakeFollow){.jump_height = 2}, follow_state,
                               (Vec3){0, steps[i].subject_height, 0}, steps[i].is_airborne, 0.1);
        CHECK_NEAR(follow_state.position.y, steps[i].camera_height, 0);
    }
}

TEST(an_orbit_keeps_to_its_limits_and_movement_is_relative_to_it) {
    RetakeOrbit orbit = {.elevation = 30, .distance = 10, .min_elevation = 10, .max_elevation = 70};
    CHECK(retake_orbit_turn(orbit, 0, 100).elevation == 70 &&
          retake_orbit_turn(orbit, 0, -100).elevation == 10);
    View view = retake_orbit_view(retake_orbit_turn(orbit, 450, 0), (Vec3){1, 2, 3}, 50);
    CHECK_VEC(view.position, 1 - 5 * sqrt(3), 7, 3, 1e-12);
    CHECK_VEC(view_direction(view), sqrt(3) / 2, -0.5, 0, 1e-12);
    CHECK_VEC(retake_camera_relative(view.rotation, (RetakeVec2){0.25, 0.5}), 0.5, 0, 0.25, 1e-12);
    CHECK_VEC(retake_camera_relative(rotation_from_degrees(-90, 0, 0), (RetakeVec2){0, 1}), 0, 0,
              -1, 1e-12);
}

TEST(framing_gives_the_worked_values) {
    View view = retake_lock_on((Vec3){0}, (Vec3){0, 0, -12}, (Vec3){3, 4, 0}, 14, 50);
    CHECK_VEC(view.position, 6, 8, 12, 1e-12);
    CHECK_VEC(view_direction(view), -3 / 13.0, -4 / 13.0, -12 / 13.0, 1e-12);
    CHECK_NEAR(quat_rotate(view.rotation, (Vec3){1, 0, 0}).y, 0, 1e-15);
    RetakeInterest chest = {.inner = 2, .outer = 6, .importance = 0.8};
    CHECK(retake_interest_weight(chest, 2) == 0.8 && retake_interest_weight(chest, 4) == 0.4 &&
          retake_interest_weight(chest, 6) == 0);
    CHECK_VEC(retake_hermite((Vec3){0}, (Vec3){0, 8, 0}, (Vec3){4, 0, 0}, (Vec3){0, 0, 8}, 0.5), 2,
              1, -1, 1e-15);
}

TEST(input_gives_the_worked_values) {
    CHECK_NEAR(
        retake_cm_per_360(
            (RetakeMouse){.rule = RETAKE_MOUSE_LINEAR, .degrees_per_count = 0.022, .setting = 1},
            800),
        51.9545, 1e-4);
    CHECK_NEAR(
        retake_cm_per_360(
            (RetakeMouse){.rule = RETAKE_MOUSE_LINEAR, .degrees_per_count = 0.022, .setting = 2},
            800),
        25.9773, 1e-4);
    CHECK_NEAR(retake_mouse_degrees((RetakeMouse){
                   .rule = RETAKE_MOUSE_EXPONENTIAL, .degrees_per_count = 0.01, .setting = 100}),
               1, 1e-14);
    CHECK_NEAR(retake_horizontal_fov(60, 3), 120, 1e-12);
    CHECK(retake_zoom_factor(RETAKE_ZOOM_ANGLE, 120, 60) == 0.5);
    CHECK_NEAR(retake_zoom_factor(RETAKE_ZOOM_TANGENT, 120, 60), 1 / 3.0, 1e-15);
    RetakeVec2 half = retake_dead_zone((RetakeVec2){0.36, -0.48}, 0.2);
    RetakeVec2 corner = retake_dead_zone((RetakeVec2){1, 1}, 0.2);
    CHECK_NEAR(hypot(half.x - 0.3, half.y + 0.4), 0, 1e-15);
    CHECK_NEAR(hypot(corner.x - sqrt(0.5), corner.y - sqrt(0.5)), 0, 1e-15);
    CHECK(retake_dead_zone((RetakeVec2){0.1, 0.1}, 0.2).x == 0);
}

// The view after a rig's first step, which eases nothing.
static View first_view(const RetakeRig *rig, double yaw, double pitch, RetakeRigInput input) {
    return retake_rig_step(rig, &(RetakeRigState){.yaw = yaw, .pitch = pitch}, &input);
}

TEST(the_arm_is_an_ellipse_and_the_character_stays_put_on_screen) {
    CHECK_NEAR(retake_arm_length(4, 2, 45), 2.530, 5e-4);
    RetakeRig rig = retake_rig_default();
    rig.stances[RETAKE_STAND].offset = (Vec3){-0.5, 1.5, 0};
    for (int yaw = -150; yaw < 180; yaw += 50) {
        View view = first_view(&rig, yaw, 0, (RetakeRigInput){.subject = {7, 0, 9}});
        CHECK_VEC(quat_rotate(quat_inverse(view.rotation), vec_sub((Vec3){7, 0, 9}, view.position)),
                  -0.5, -1.5, -4, 1e-12);
    }
    CHECK_VEC(first_view(&rig, 0, -45, (RetakeRigInput){0}).position, -0.5, 1.5 + 1.7889, -1.7889,
              1e-4);
}

TEST(a_first_person_eye_pitches_about_its_neck_and_peeks) {
    RetakeRig rig = retake_rig_default();
    rig.stances[RETAKE_STAND].eye = (Vec3){0, 1.7, 0};
    RetakeRigInput input = {.first_person = true};
    CHECK_VEC(first_view(&rig, 0, 0, input).position, 0, 1.7, 0, 1e-12);
    input.peek = 1;
    input.holding_breath = true;
    View view = first_view(&rig, 0, -60, input);
    CHECK_VEC(view.position, -0.4, 1.6, 0.1 * sqrt(3), 1e-12);
    CHECK_NEAR(view.fov_degrees, 55 * 0.85, 1e-12);
}

TEST(zooming_slows_the_mouse_and_the_stick) {
    RetakeRig rig = retake_rig_default();
    rig.aspect = 1;
    rig.stances[RETAKE_STAND].fov_degrees = 120;
    rig.stances[RETAKE_SIGHTS].fov_degrees = 60;
    RetakeRigState camera = {0};
    retake_rig_step(&rig, &camera,
                    &(RetakeRigInput){.seconds = 0.1, .mouse = {1000, 100}, .stick = {1, 0}});
    CHECK_NEAR(camera.yaw, -44 - 18, 1e-12);
    CHECK_NEAR(camera.pitch, -4.4, 1e-12);
    retake_rig_step(&rig, &camera,
                    &(RetakeRigInput){.mouse = {1000, 1e5}, .stance = RETAKE_SIGHTS, .cut = true});
    CHECK_NEAR(camera.yaw, -62 - 22, 1e-12);
    CHECK(camera.pitch == rig.min_pitch);
}

TEST(a_stance_arrives_as_its_transition_says) {
    // The field of view halfway through the transition's seconds, and at their end.
    static const double expected[][2] = {[RETAKE_EASE_INSTANT] = {40, 40},
                                         [RETAKE_EASE_LINEAR] = {50, 40},
                                         [RETAKE_EASE_HALF_LIFE] = {54.1421356, 50}};
    for (RetakeEase ease = 0; ease < COUNT_OF(expected); ease++) {
        RetakeRig rig = retake_rig_default();
        rig.stances[RETAKE_STAND].fov_degrees = 60;
        rig.stances[RETAKE_PRONE].fov_degrees = 40;
        rig.stances[RETAKE_PRONE].transition = (RetakeTransition){.ease = ease, .seconds = 0.2};
        RetakeRigState camera = {0};
        retake_rig_step(&rig, &camera, &(RetakeRigInput){0});
        for (int tick = 1; tick <= 20; tick++) {
            View view = retake_rig_step(&rig, &camera,
                                        &(RetakeRigInput){.seconds = 0.01, .stance = RETAKE_PRONE});
            if (tick % 10 == 0)
                CHECK_NEAR(view.fov_degrees, expected[ease][tick / 10 - 1], 1e-6);
        }
    }
}

// At 2,000 ticks a second a continuous camera moves a few centimetres a tick, so any larger step
// is a discontinuity.
TEST(the_camera_is_continuous_when_transitions_interrupt_each_other) {
    RetakeRig rig = retake_rig_default();
    RetakeRigState camera = {0};
    View previous_view = retake_rig_step(&rig, &camera, &(RetakeRigInput){0});
    for (int tick = 0; tick < 40000; tick++) {
        RetakeRigInput input = {.seconds = 0.0005,
                                .target = {6, 1, -5},
                                .stance = (RetakeStanceName)(tick / 230 * 3 % RETAKE_STANCE_COUNT),
                                .first_person = tick / 710 % 2,
                                .locked = tick / 1290 % 2,
                                .holding_breath = tick / 170 % 2};
        View view = retake_rig_step(&rig, &camera, &input);
        CHECK(vec_distance(view.position, previous_view.position) < 0.06 &&
              fabs(view.fov_degrees - previous_view.fov_degrees) < 0.15);
        CHECK(degrees_between(view.rotation, previous_view.rotation) < 0.7);
        previous_view = view;
    }
}

TEST(a_locked_rig_settles_on_the_classic_lock_on) {
    RetakeRig rig = retake_rig_default();
    rig.lock_offset = (Vec3){-3, 4, 0}; // to the right, for a character that faces -Z
    rig.lock_distance = 14;
    RetakeRigState camera = {0};
    retake_rig_step(&rig, &camera, &(RetakeRigInput){0});
    for (int tick = 0; tick < 400; tick++)
        retake_rig_step(&rig, &camera,
                        &(RetakeRigInput){.seconds = 0.02, .target = {0, 0, -12}, .locked = true});
    CHECK_VEC(retake_rig_view(&rig, &camera).position, 6, 8, 12, 1e-6);
}

RUN_TESTS(CASE(a_half_life_halves_the_gap_at_any_tick_rate), CASE(the_arctangent_agrees_with_libm),
          CASE(following_has_separate_half_lives_across_up_and_down),
          CASE(following_keeps_its_height_during_a_jump),
          CASE(an_orbit_keeps_to_its_limits_and_movement_is_relative_to_it),
          CASE(framing_gives_the_worked_values), CASE(input_gives_the_worked_values),
          CASE(the_arm_is_an_ellipse_and_the_character_stays_put_on_screen),
          CASE(a_first_person_eye_pitches_about_its_neck_and_peeks),
          CASE(zooming_slows_the_mouse_and_the_stick),
          CASE(a_stance_arrives_as_its_transition_says),
          CASE(the_camera_is_continuous_when_transitions_interrupt_each_other),
          CASE(a_locked_rig_settles_on_the_classic_lock_on))
