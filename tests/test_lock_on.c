// The lock-on camera: where it puts its subject and its target, and how it changes targets.
#include "views.h"

static const double THIRD = 1.0 / 3;

// The hero and the boss circle each other, 3 m to 9 m apart, as the hero hops and the fight drifts.
static Vec3 circling_hero(double t) {
    double radius = 3 + 1.5 * sin(0.9 * t);
    return (Vec3){radius * cos(t) + 0.3 * t, 1 + 0.5 * pow(sin(2 * t), 4), radius * sin(t)};
}

static Vec3 circling_boss(double t) {
    double radius = 3 + 1.5 * sin(0.9 * t);
    return (Vec3){0.3 * t - radius * cos(t), 1.5, -radius * sin(t)};
}

static Vec3 standing(double t) {
    (void)t;
    return (Vec3){0, 1, 0};
}

static void write_duel(Vec3 (*hero)(double), Vec3 (*boss)(double), double seconds) {
    start_log(",'subject':'hero'", "{'entity':'hero','shape':'box','size':[1,2,1]}\n"
                                   "{'entity':'boss','shape':'box','size':[1.5,3,1.5]}\n"
                                   "{'entity':'imp','shape':'box'}\n"
                                   "{'t':0,'entity':'imp','pos':[14,1,3]}\n"
                                   "{'entity':'floor','shape':'plane','size':200}\n"
                                   "{'t':0,'entity':'floor'}\n");
    add_motion("hero", seconds, hero);
    add_motion("boss", seconds, boss);
}

TEST(a_circling_duel_sits_on_the_thirds_at_any_aspect_and_field_of_view) {
    static const char *const sizes[] = {"1920x1080", "1080x1920", "3840x2160", "1920x804"};
    static const int fovs[] = {30, 55, 90};
    write_duel(circling_hero, circling_boss, 20);
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(fovs); i++) {
        const char *size = sizes[i / COUNT_OF(fovs)];
        const int fov = fovs[i % COUNT_OF(fovs)];
        ShotFixture fixture;
        char *shot = rt_format(
            "{'output':{'size':'%s'},'camera':{'type':'lock_on','target':'boss','fov':%d}}", size,
            fov);
        fixture_open(&fixture, "a.jsonl", shot);
        free(shot);
        int frames_on_thirds = 0;
        double worst_error = 0;
        for (int frame = 0; frame < 600; frame++) {
            CHECK(frame_position_error(entity_on_screen(&fixture, frame, "hero"), THIRD,
                                       2 * THIRD) < 0.02);
            CHECK_NEAR(roll_degrees(view_at(&fixture, frame)), 0, 1e-9);
            double error =
                frame_position_error(entity_on_screen(&fixture, frame, "boss"), 2 * THIRD, THIRD);
            frames_on_thirds += error <= 0.02;
            worst_error = fmax(worst_error, error);
        }
        print_message("%s, fov %d: %d of 600 frames; at worst %.2f%%\n", size, fov,
                      frames_on_thirds, 100 * worst_error);
        CHECK(frames_on_thirds >= 570);
        fixture_free(&fixture);
    }
}

static Vec3 twelve_metres_away(double t) {
    return vec_add(standing(t), (Vec3){0, 0, -12});
}

TEST(the_classic_formula_gives_its_worked_value) {
    write_duel(standing, twelve_metres_away, 1);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'type':'lock_on','method':'classic','target':'boss',"
                 "'offset':[3,4,0],'distance':14}}");
    CHECK_VEC(view_at(&fixture, 9).position, 6, 1 + 8, 12, 1e-9);
    CHECK(frame_position_error(entity_on_screen(&fixture, 9, "boss"), 0.5, 0.5) < 1e-9);
    fixture_free(&fixture);
}

TEST(screen_positions_can_be_chosen_and_damping_keeps_the_subject_in_place) {
    write_duel(circling_hero, circling_boss, 5);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'type':'lock_on','target':'boss','screen':[0.7,0.6],"
                 "'target_screen':[0.4,0.4]},'clips':[{},{'camera':{'half_life':2}}]}");
    for (int frame = 0; frame < 300; frame++) {
        CHECK(frame_position_error(entity_on_screen(&fixture, frame, "hero"), 0.7, 0.6) < 1e-9);
        CHECK(frame >= 150 ||
              frame_position_error(entity_on_screen(&fixture, frame, "boss"), 0.4, 0.4) < 0.02);
    }
    fixture_free(&fixture);
}

static Vec3 passing_through(double t) {
    return (Vec3){0, 1, 12 - 4 * t};
}

static Vec3 passing_over(double t) {
    return (Vec3){0, 9, 24 - 8 * t};
}

static Vec3 circling_inside(double t) {
    return (Vec3){0.2 * sin(9 * t), 1, 0.2 * cos(9 * t)};
}

TEST(if_both_cannot_be_held_the_target_moves_and_the_camera_does_not_flip) {
    static Vec3 (*const bosses[])(double) = {passing_through, passing_over, circling_inside,
                                             standing};
    for (size_t i = 0; i < 2 * COUNT_OF(bosses); i++) {
        const bool is_classic = i % 2;
        write_duel(standing, bosses[i / 2], 6);
        ShotFixture fixture;
        fixture_open(&fixture, "a.jsonl",
                     is_classic ? "{'camera':{'type':'lock_on','target':'boss','method':'classic'}}"
                                : "{'camera':{'type':'lock_on','target':'boss'}}");
        for (int frame = 0; frame < 180; frame++) {
            CHECK(frame_position_error(entity_on_screen(&fixture, frame, "hero"), 0.5, 0.5) < 0.45);
            CHECK_NEAR(roll_degrees(view_at(&fixture, frame)), 0, 1e-9);
            CHECK(view_at(&fixture, frame).position.y > 0);
        }
        CHECK_NEAR(largest_camera_step(&fixture).degrees, 0, 11);
        fixture_free(&fixture);
    }
}

TEST(targets_change_with_a_blend_or_a_cut) {
    write_duel(standing, twelve_metres_away, 8);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'camera':{'type':'lock_on','target':'boss','targets':[{'at':2,"
                 "'target':'imp','blend':2},{'at':6,'target':'boss','blend':0}]}}");
    CHECK(frame_position_error(entity_on_screen(&fixture, 50, "boss"), 2 * THIRD, THIRD) < 1e-6);
    CHECK(frame_position_error(entity_on_screen(&fixture, 130, "imp"), 2 * THIRD, THIRD) < 1e-6);
    CHECK(frame_position_error(entity_on_screen(&fixture, 179, "imp"), 2 * THIRD, THIRD) < 1e-6);
    CHECK(frame_position_error(entity_on_screen(&fixture, 180, "boss"), 2 * THIRD, THIRD) < 1e-6);
    for (int frame = 1; frame < 180; frame++)
        CHECK(degrees_between(view_at(&fixture, frame).rotation,
                              view_at(&fixture, frame - 1).rotation) < 3);
    fixture_free(&fixture);
}

TEST(with_no_target_named_it_follows_the_games_lock) {
    write_duel(standing, twelve_metres_away, 8);
    append_text("a.jsonl", "{'t':0,'camera':'game','subject':'hero','target':'boss'}\n"
                           "{'t':3,'camera':'game','target':'imp'}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'presets':['lock-on']}");
    CHECK(frame_position_error(entity_on_screen(&fixture, 0, "boss"), 2 * THIRD, THIRD) < 1e-6);
    CHECK(frame_position_error(entity_on_screen(&fixture, 200, "imp"), 2 * THIRD, THIRD) < 1e-6);
    fixture_free(&fixture);
}

// Seen from behind, -X is to the right.
static Vec3 right_then_left(double t) {
    return (Vec3){-3 * (4 - fabs(t - 4)), 1, 0};
}

TEST(one_subject_gets_the_third_that_leaves_room_ahead) {
    write_duel(right_then_left, twelve_metres_away, 8);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'presets':['lock-on']}");
    CHECK(frame_position_error(entity_on_screen(&fixture, 60, "hero"), THIRD, 2 * THIRD) < 1e-6);
    CHECK(frame_position_error(entity_on_screen(&fixture, 180, "hero"), 2 * THIRD, 2 * THIRD) <
          1e-6);
    CHECK(largest_camera_step(&fixture).degrees < 5);
    fixture_free(&fixture);
}

RUN_TESTS(CASE(a_circling_duel_sits_on_the_thirds_at_any_aspect_and_field_of_view),
          CASE(the_classic_formula_gives_its_worked_value),
          CASE(screen_positions_can_be_chosen_and_damping_keeps_the_subject_in_place),
          CASE(if_both_cannot_be_held_the_target_moves_and_the_camera_does_not_flip),
          CASE(targets_change_with_a_blend_or_a_cut),
          CASE(with_no_target_named_it_follows_the_games_lock),
          CASE(one_subject_gets_the_third_that_leaves_room_ahead))
