// The automatic director. Its films are judged frame by frame, as they would be drawn.
#include "measure/visibility.h"
#include "views.h"

static char told[16384];

static void direct_into(ShotFixture *set, const char *replay, const char *options) {
    if (run_retake("direct %s %s -o d.json", replay, options) != 0)
        fail_msg("%s", read_text("stderr"));
    snprintf(told, sizeof told, "%s", read_text("stdout"));
    *set = (ShotFixture){.shot = shot_create(), .replays = {.report = &test_report}};
    CHECK(shot_load(set->shot, "d.json", &test_report));
    PUSH(set->replays.default_paths, rt_copy_text(*set->shot->replay_paths.items));
    CHECK(prepared_shot_init(&set->prepared, &set->replays, set->shot, &test_report));
    set->take = set->prepared.timeline.clips.items->replay->take;
    set->scene = set->prepared.timeline.clips.items->replay->scene;
}

static const Clip *clip_at(const ShotFixture *set, int64_t frame) {
    return timeline_clip_at_frame(&set->prepared.timeline, frame);
}

static Vec3 subject_at(const ShotFixture *set, int64_t frame) {
    return scene_body_centre(set->scene, prepared_shot_clip(&set->prepared, frame)->subject_body,
                             prepared_shot_moment(&set->prepared, frame, 0));
}

static Vec3 way_to_camera(const ShotFixture *set, int64_t frame) {
    return vec_normalize(vec_sub(view_at(set, frame).position, subject_at(set, frame)));
}

// Gives the share of frames in which the subject's very centre is on screen and unhidden.
static double judge(const ShotFixture *set, double seconds, double least_shot) {
    double seen = 0, looks = 0;
    CHECK(frame_count(set) == llround(30 * seconds));
    EACH (clip, set->prepared.timeline.clips)
        CHECK(clip->length_seconds > least_shot - 1e-6);
    for (int64_t frame = 0; frame < frame_count(set); frame++) {
        ObservedBody subject = observed_body(
            clip_at(set, frame)->replay, prepared_shot_clip(&set->prepared, frame)->subject_body);
        Vec3 centre = subject_at(set, frame), eye = view_at(set, frame).position;
        double time = world_time_at(set, frame);
        CHECK(!is_in_geometry(&subject, centre, eye, time));
        if (frame && clip_at(set, frame) != clip_at(set, frame - 1))
            CHECK(vec_dot(way_to_camera(set, frame), way_to_camera(set, frame - 1)) <
                  cos(30 * RADIANS_PER_DEGREE));
        CollisionQuery cast = {{centre, eye, .back_face_tolerance = subject.size / 4},
                               time,
                               subject.body,
                               subject.size};
        looks++;
        seen += frame_position_error(point_on_screen(set, frame, centre), 0.5, 0.5) < 0.5 &&
                collision_free_fraction(subject.replay->solids, &cast) >= 1;
    }
    return seen / looks;
}

static void check_film_of(const char *replay) {
    static const char *const options[] = {"--length 30", "--length 30 --size 1080x1920"};
    char *path = rt_copy_text(replay);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        ShotFixture set;
        direct_into(&set, path, options[i]);
        double seen = judge(&set, 30, 1.5);
        print_message("%s %s: seen in %.1f%% of frames\n", os_path_base_name(path), options[i],
                      100 * seen);
        CHECK(seen >= 0.95 && set.prepared.timeline.output.size.width == (i ? 1080 : 1920));
        CHECK(strstr(told, ", wide. ") && strstr(told, ", wide. ") < strstr(told, " 2. "));
        CHECK_CONTAINS(told, "the best beat");
        fixture_free(&set);
    }
    free(path);
}

TEST(the_shipped_replays_make_films_that_keep_the_rules) {
    check_film_of(SOURCE_ROOT "/replays/arena.take");
    check_film_of(SOURCE_ROOT "/replays/rally.take");
    check_film_of(SOURCE_ROOT "/replays/coop.take");
}

TEST(so_do_real_races) {
    check_film_of(stk_file("replay/standard_intermediate_hacienda.replay"));
    check_film_of(stk_file("replay/standard_novice_cocoa_temple.replay"));
    check_film_of(stk_file("replay/standard_novice_mines.replay"));
    check_film_of(stk_file("replay/standard_expert_stk_enterprise.replay"));
    check_film_of(stk_file("replay/standard_supertux_scotland.replay"));
}

TEST(so_does_a_dogfight) {
    check_film_of(shared_file("data/acmi/jfayot_sample.zip.acmi"));
    CHECK_CONTAINS(told, "Cuts away to 'destroyed'");
}

// Along +Z at 20 m/s, with a leap of one second from 20 s, and a right angle from 40 s.
static Vec3 hero_at(double time) {
    double leap = time > 20 && time < 21 ? 5 * (time - 20) * (21 - time) : 0,
           turned = clamp(time - 40, 0, 1) * PI / 2, radius = 40 / PI;
    return (Vec3){radius * (1 - cos(turned)) + 20 * fmax(time - 41, 0), 0.5 + leap,
                  20 * fmin(time, 40) + radius * sin(turned)};
}

static Vec3 passed_at_10(double time) {
    return (Vec3){5, 0.5, 20 + 18 * time};
}

static Vec3 crossing_at_30(double time) {
    return (Vec3){30 * (time - 30), 0.5, 604};
}

static void write_race(void) {
    start_log(",'subject':'hero'", "{'entity':'hero','shape':'box','size':[2,1,4]}\n{'entity':'"
                                   "slow','shape':'box','size':[2,1,4]}\n"
                                   "{'entity':'train','shape':'box','size':[2,1,4]}\n{'t':50,'"
                                   "event':'honk','entity':'hero'}\n{'t':56,'trauma':0.8}\n");
    add_motion("hero", 60, hero_at);
    add_motion("slow", 60, passed_at_10);
    add_motion("train", 60, crossing_at_30);
}

TEST(each_kind_of_moment_is_found_where_it_was_planted) {
    static const char *const moments[][2] = {{"overtake", "'overtake' (with slow) at 10."},
                                             {"jump", "'jump' at 20.5"},
                                             {"near_miss", "'near_miss' (with train) at 30."},
                                             {"turn", "'turn' at 40."},
                                             {"honk", "'honk' at 50.0"},
                                             {"trauma", "'trauma' at 56.0"}};
    write_race();
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        CHECK(run_retake("direct a.jsonl --length 6 --events %s -o d.json", moments[i][0]) == 0);
        CHECK_CONTAINS(read_text("stdout"), moments[i][1]);
        CHECK_CONTAINS(read_text("stdout"), "1 moment was found");
    }
    check_refused("direct -q a.jsonl --events honks -o d.json", 2, "(the nearest is \"honk\")");
}

TEST(no_cut_crosses_the_line_of_action) {
    write_race();
    for (int seed = 0; seed < 3; seed++) {
        ShotFixture set;
        char options[64];
        snprintf(options, sizeof options, "--to 39 --style broadcast --seed %d", seed);
        direct_into(&set, "a.jsonl", options);
        CHECK(judge(&set, 39, 2.5) == 1 && set.prepared.timeline.clips.count > 5);
        for (int64_t frame = 1; frame < frame_count(&set); frame++) {
            double before = way_to_camera(&set, frame - 1).x, after = way_to_camera(&set, frame).x;
            CHECK_NEAR(world_time_at(&set, frame), (double)frame / 30, 1e-9);
            CHECK(before * after >= 0 || fmin(fabs(before), fabs(after)) < 0.25);
        }
        fixture_free(&set);
    }
}

TEST(the_length_is_exact_whatever_the_replay_can_offer) {
    static const char *const styles[] = {"highlights", "trailer", "broadcast"};
    static const double lengths[] = {0.5, 2, 3.7, 5, 12.3, 13, 14.5, 31};
    write_race();
    for (size_t i = 0; i < COUNT_OF(lengths) * COUNT_OF(styles); i++) {
        ShotFixture set;
        char options[96];
        double length = lengths[i / COUNT_OF(styles)], sum = 0;
        snprintf(options, sizeof options,
                 "--from 9 --to 21 --length %g --style %s --set director.cameras=orbit", length,
                 styles[i % COUNT_OF(styles)]);
        direct_into(&set, "a.jsonl", options);
        EACH (clip, set.prepared.timeline.clips) {
            CHECK(clip->time_map.from >= 9 && clip->time_map.to <= 21 &&
                  clip->settings.camera.type == CAMERA_ORBIT);
            sum += clip->length_seconds;
        }
        CHECK_NEAR(sum, length, 1e-8);
        fixture_free(&set);
    }
}

TEST(the_edit_is_the_same_each_time_until_the_seed_changes) {
    write_race();
    CHECK(run_retake("direct a.jsonl -o 1.json") == 0 &&
          run_retake("direct a.jsonl -o 2.json") == 0);
    CHECK(run_retake("direct a.jsonl --seed 1 -o 3.json") == 0 &&
          run_shell("cmp -s 1.json 2.json") == 0);
    CHECK(run_retake("camera 1.json -o 1.csv") == 0 && run_retake("camera 3.json -o 3.csv") == 0);
    CHECK(run_shell("! cmp -s 1.csv 3.csv") == 0);
}

TEST(a_replay_in_which_nothing_happens_still_gets_a_film) {
    static const char *const ends[] = {"100", "4", "0"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        ShotFixture set;
        start_log("", "{'entity':'rock','shape':'box'}\n{'t':0,'entity':'rock','pos':[0,0.5,0]}\n");
        append_text("a.jsonl", "{'t':%s,'entity':'rock'}\n", ends[i]);
        direct_into(&set, "a.jsonl", "--length 12");
        CHECK(judge(&set, 12, 1.5) == 1 && set.prepared.timeline.clips.count >= 3);
        CHECK_CONTAINS(told, "Nothing happens in the replay");
        fixture_free(&set);
    }
}

TEST(the_shot_stands_alone_in_another_folder_with_the_options_in_it) {
    write_race();
    CHECK(run_shell("mkdir -p out") == 0);
    CHECK(run_retake(
              "direct a.jsonl --subject slow --preset scope --fps 24 --length 5 -o out/d.json") ==
          0);
    CHECK_CONTAINS(read_text("out/d.json"), "\"replay\": \"../a.jsonl\"");
    CHECK_CONTAINS(read_text("out/d.json"), "\"1920x804\"");
    CHECK(!strstr(read_text("out/d.json"), "\"subject\":\"hero\""));
    CHECK(run_retake("camera out/d.json -o c.csv") == 0 &&
          run_shell("test $(wc -l <c.csv) = 121") == 0);
    check_refused("export a.jsonl --length 5 -o a.mp4", 2,
                  "--length is for the director; add --auto");
    check_refused("direct -q a.jsonl --subject heor -o d.json", 2, "hero");
    start_log("", "{'t':0,'camera':'game'}\n");
    check_refused("direct a.jsonl -o d.json", 2, "no entity");
}

TEST(times_from_1970_and_a_subject_that_comes_and_goes_keep_the_rules) {
    start_log("", "{'entity':'a','shape':'box'}\n");
    for (int i = 0; i <= 400; i++)
        append_text("a.jsonl",
                    i >= 160 && i < 300 ? "{'t':%.1f,'entity':'a','gone':true}\n"
                                        : "{'t':%.1f,'entity':'a','pos':[0,0.5,%d]}\n",
                    1.7e9 + i / 10.0, i);
    append_text("a.jsonl", "{'t':1700000007,'event':'hit'}\n");
    static const double lengths[] = {2.3, 15, 17.3, 18.4, 19.5, 21, 27.5};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        ShotFixture set;
        char options[96];
        snprintf(options, sizeof options, "--length %g --seed %zu --set director.cameras=orbit",
                 lengths[i], i);
        direct_into(&set, "a.jsonl", options);
        CHECK(frame_count(&set) == llround(30 * lengths[i]));
        EACH (clip, set.prepared.timeline.clips) {
            double skip = clip->index ? clip->time_map.from - clip[-1].time_map.to : 0;
            CHECK(clip->length_seconds > 1.499 && (skip < 1e-4 || skip > 1.1));
        }
        fixture_free(&set);
    }
    check_refused("direct -q a.jsonl --from 1700000020 --to 1700000025 -o d.json", 2,
                  "\"a\" is not there");
}

TEST(a_flat_game_is_filmed_flat_and_no_shake_means_none) {
    ShotFixture set;
    write_race();
    append_text("a.jsonl", "{'t':0,'camera':'game','pos':[-20,0,0],'rot':[0,-0.70710678,0,0."
                           "70710678],'ortho_height':20}\n");
    direct_into(&set, "a.jsonl", "--length 10 --no-shake --events trauma");
    for (int64_t frame = 0; frame < frame_count(&set); frame++) {
        CameraState framing = prepared_shot_evaluate(&set.prepared, frame, 0);
        CHECK(framing.optics.ortho_blend == 1 &&
              quat_rotate(framing.view.rotation, (Vec3){0, 0, -1}).x > 0.9);
        CHECK(degrees_between(framing.view.rotation, framing.unshaken_view.rotation) < 1e-5);
    }
    fixture_free(&set);
}

RUN_TESTS(CASE(the_shipped_replays_make_films_that_keep_the_rules), CASE(so_do_real_races),
          CASE(so_does_a_dogfight), CASE(each_kind_of_moment_is_found_where_it_was_planted),
          CASE(no_cut_crosses_the_line_of_action),
          CASE(the_length_is_exact_whatever_the_replay_can_offer),
          CASE(the_edit_is_the_same_each_time_until_the_seed_changes),
          CASE(a_replay_in_which_nothing_happens_still_gets_a_film),
          CASE(the_shot_stands_alone_in_another_folder_with_the_options_in_it),
          CASE(times_from_1970_and_a_subject_that_comes_and_goes_keep_the_rules),
          CASE(a_flat_game_is_filmed_flat_and_no_shake_means_none))
