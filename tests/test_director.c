// The automatic director. Its films are judged frame by frame, as they would be drawn.
#include "measure/visibility.h"
#include "views.h"

static char explanation[16384]; // what the latest direct_and_open printed

static void direct_and_open(ShotFixture *fixture, const char *replay, const char *options) {
    if (run_retake("direct %s %s -o d.json", replay, options) != 0)
        fail_msg("%s", read_text("stderr"));
    snprintf(explanation, sizeof explanation, "%s", read_text("stdout"));
    *fixture = (ShotFixture){.shot = shot_create(), .replays = {.report = &test_report}};
    CHECK(shot_add_file(fixture->shot, "d.json", &test_report));
    PUSH(fixture->replays.default_paths, rt_copy_text(*fixture->shot->replay_paths.items));
    CHECK(prepared_shot_init(&fixture->prepared, &fixture->replays, fixture->shot, &test_report));
    fixture->take = fixture->prepared.timeline.clips.items->replay->take;
    fixture->scene = fixture->prepared.timeline.clips.items->replay->scene;
}

static const Clip *clip_at(const ShotFixture *fixture, int64_t frame) {
    return timeline_clip_at_frame(&fixture->prepared.timeline, frame);
}

static Vec3 subject_centre_at(const ShotFixture *fixture, int64_t frame) {
    return scene_body_centre(fixture->scene,
                             prepared_shot_clip(&fixture->prepared, frame)->subject_body,
                             prepared_shot_world_time(&fixture->prepared, frame, 0));
}

static Vec3 direction_to_camera(const ShotFixture *fixture, int64_t frame) {
    return vec_normalize(
        vec_sub(view_at(fixture, frame).position, subject_centre_at(fixture, frame)));
}

// Checks the film's lengths, that its camera is never in geometry, and the 30 degree rule. Returns
// the fraction of frames in which the subject's very centre is on screen and not hidden.
static double check_film(const ShotFixture *fixture, double seconds, double min_clip_seconds) {
    CHECK(frame_count(fixture) == llround(30 * seconds));
    EACH (clip, fixture->prepared.timeline.clips)
        CHECK(clip->length_seconds > min_clip_seconds - 1e-6);
    int visible_count = 0;
    for (int64_t frame = 0; frame < frame_count(fixture); frame++) {
        const Clip *clip = clip_at(fixture, frame);
        const ObservedBody subject = observed_body(
            clip->replay, prepared_shot_clip(&fixture->prepared, frame)->subject_body);
        const Vec3 centre = subject_centre_at(fixture, frame);
        const Vec3 camera = view_at(fixture, frame).position;
        const double time = world_time_at(fixture, frame);
        CHECK(!is_in_geometry(&subject, centre, camera, time));
        if (frame > 0 && clip != clip_at(fixture, frame - 1))
            CHECK(vec_dot(direction_to_camera(fixture, frame),
                          direction_to_camera(fixture, frame - 1)) < cos(30 * RADIANS_PER_DEGREE));
        const CollisionQuery query = {
            .sphere_cast = {.from = centre, .to = camera, .back_face_tolerance = subject.size / 4},
            .world_time = time,
            .subject_body = subject.body,
            .subject_size = subject.size,
        };
        if (frame_position_error(point_on_screen(fixture, frame, centre), 0.5, 0.5) < 0.5 &&
            collision_free_fraction(clip->replay->collision_world, &query) >= 1)
            visible_count++;
    }
    return visible_count / (double)frame_count(fixture);
}

// Directs a wide film and an upright one.
static void check_films_of(const char *replay) {
    static const char *const options[] = {"--length 30", "--length 30 --size 1080x1920"};
    char *path = rt_copy_text(replay);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        ShotFixture fixture;
        direct_and_open(&fixture, path, options[i]);
        double visible_fraction = check_film(&fixture, 30, 1.5);
        print_message("%s %s: seen in %.1f%% of frames\n", os_path_base_name(path), options[i],
                      100 * visible_fraction);
        CHECK(visible_fraction >= 0.95 &&
              fixture.prepared.timeline.output.size.width == (i ? 1080 : 1920));
        CHECK(strstr(explanation, ", wide. ") &&
              strstr(explanation, ", wide. ") < strstr(explanation, " 2. "));
        CHECK_CONTAINS(explanation, "the best beat");
        fixture_free(&fixture);
    }
    free(path);
}

TEST(the_shipped_replays_make_films_that_keep_the_rules) {
    check_films_of(SOURCE_ROOT "/replays/arena.take");
    check_films_of(SOURCE_ROOT "/replays/rally.take");
    check_films_of(SOURCE_ROOT "/replays/coop.take");
}

TEST(real_races_make_films_that_keep_the_rules) {
    check_films_of(stk_file("replay/standard_intermediate_hacienda.replay"));
    check_films_of(stk_file("replay/standard_novice_cocoa_temple.replay"));
    check_films_of(stk_file("replay/standard_novice_mines.replay"));
    check_films_of(stk_file("replay/standard_expert_stk_enterprise.replay"));
    check_films_of(stk_file("replay/standard_supertux_scotland.replay"));
}

TEST(a_dogfight_makes_a_film_that_keeps_the_rules) {
    check_films_of(shared_file("data/acmi/jfayot_sample.zip.acmi"));
    CHECK_CONTAINS(explanation, "Cuts away to 'destroyed'");
}

// Along +Z at 20 m/s, with a jump of one second from 20 s, and a right angle from 40 s.
static Vec3 hero_at(double time) {
    double jump_height = time > 20 && time < 21 ? 5 * (time - 20) * (21 - time) : 0;
    double turn_radians = clamp(time - 40, 0, 1) * PI / 2;
    double radius = 40 / PI;
    return (Vec3){radius * (1 - cos(turn_radians)) + 20 * fmax(time - 41, 0), 0.5 + jump_height,
                  20 * fmin(time, 40) + radius * sin(turn_radians)};
}

static Vec3 passed_at_10(double time) {
    return (Vec3){5, 0.5, 20 + 18 * time};
}

static Vec3 crossing_at_30(double time) {
    return (Vec3){30 * (time - 30), 0.5, 604};
}

static void write_race(void) {
    start_log(",'subject':'hero'",
              "{'entity':'hero','shape':'box','size':[2,1,4]}\n"
              "{'entity':'slow','shape':'box','size':[2,1,4]}\n"
              "{'entity':'train','shape':'box','size':[2,1,4]}\n"
              "{'t':50,'event':'honk','entity':'hero'}\n{'t':56,'trauma':0.8}\n");
    add_motion("hero", 60, hero_at);
    add_motion("slow", 60, passed_at_10);
    add_motion("train", 60, crossing_at_30);
}

TEST(each_kind_of_highlight_is_found_where_it_was_planted) {
    static const struct {
        const char *kind;
        const char *description;
    } highlights[] = {{"overtake", "'overtake' (with slow) at 10."},
                      {"jump", "'jump' at 20.5"},
                      {"near_miss", "'near_miss' (with train) at 30."},
                      {"turn", "'turn' at 40."},
                      {"honk", "'honk' at 50.0"},
                      {"trauma", "'trauma' at 56.0"}};
    write_race();
    for (size_t i = 0; i < COUNT_OF(highlights); i++) {
        CHECK(run_retake("direct a.jsonl --length 6 --events %s -o d.json", highlights[i].kind) ==
              0);
        CHECK_CONTAINS(read_text("stdout"), highlights[i].description);
        CHECK_CONTAINS(read_text("stdout"), "1 moment was found");
    }
    check_refused("direct -q a.jsonl --events honks -o d.json", 2, "(the nearest is \"honk\")");
}

TEST(no_cut_crosses_the_line_of_action) {
    write_race();
    for (int seed = 0; seed < 3; seed++) {
        ShotFixture fixture;
        char options[64];
        snprintf(options, sizeof options, "--to 39 --style broadcast --seed %d", seed);
        direct_and_open(&fixture, "a.jsonl", options);
        CHECK(check_film(&fixture, 39, 2.5) == 1 && fixture.prepared.timeline.clips.count > 5);
        for (int64_t frame = 1; frame < frame_count(&fixture); frame++) {
            double before = direction_to_camera(&fixture, frame - 1).x;
            double after = direction_to_camera(&fixture, frame).x;
            CHECK_NEAR(world_time_at(&fixture, frame), (double)frame / 30, 1e-9);
            CHECK(before * after >= 0 || fmin(fabs(before), fabs(after)) < 0.25);
        }
        fixture_free(&fixture);
    }
}

TEST(the_length_is_exact_whatever_the_replay_can_offer) {
    static const char *const styles[] = {"highlights", "trailer", "broadcast"};
    static const double lengths[] = {0.5, 2, 3.7, 5, 12.3, 13, 14.5, 31};
    write_race();
    for (size_t i = 0; i < COUNT_OF(lengths) * COUNT_OF(styles); i++) {
        ShotFixture fixture;
        char options[96];
        double length = lengths[i / COUNT_OF(styles)];
        double sum = 0;
        snprintf(options, sizeof options,
                 "--from 9 --to 21 --length %g --style %s --set director.cameras=orbit", length,
                 styles[i % COUNT_OF(styles)]);
        direct_and_open(&fixture, "a.jsonl", options);
        EACH (clip, fixture.prepared.timeline.clips) {
            CHECK(clip->time_map.from >= 9 && clip->time_map.to <= 21 &&
                  clip->settings.camera.type == CAMERA_ORBIT);
            sum += clip->length_seconds;
        }
        CHECK_NEAR(sum, length, 1e-8);
        fixture_free(&fixture);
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
        ShotFixture fixture;
        start_log("", "{'entity':'rock','shape':'box'}\n{'t':0,'entity':'rock','pos':[0,0.5,0]}\n");
        append_text("a.jsonl", "{'t':%s,'entity':'rock'}\n", ends[i]);
        direct_and_open(&fixture, "a.jsonl", "--length 12");
        CHECK(check_film(&fixture, 12, 1.5) == 1 && fixture.prepared.timeline.clips.count >= 3);
        CHECK_CONTAINS(explanation, "Nothing happens in the replay");
        fixture_free(&fixture);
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
        ShotFixture fixture;
        char options[96];
        snprintf(options, sizeof options, "--length %g --seed %zu --set director.cameras=orbit",
                 lengths[i], i);
        direct_and_open(&fixture, "a.jsonl", options);
        CHECK(frame_count(&fixture) == llround(30 * lengths[i]));
        EACH (clip, fixture.prepared.timeline.clips) {
            double gap = clip->index ? clip->time_map.from - clip[-1].time_map.to : 0;
            CHECK(clip->length_seconds > 1.499 && (gap < 1e-4 || gap > 1.1));
        }
        fixture_free(&fixture);
    }
    check_refused("direct -q a.jsonl --from 1700000020 --to 1700000025 -o d.json", 2,
                  "\"a\" is not there");
}

TEST(an_orthographic_game_is_filmed_from_its_side_and_no_shake_means_none) {
    ShotFixture fixture;
    write_race();
    append_text("a.jsonl",
                "{'t':0,'camera':'game','pos':[-20,0,0],'rot':[0,-0.70710678,0,0.70710678],"
                "'ortho_height':20}\n");
    direct_and_open(&fixture, "a.jsonl", "--length 10 --no-shake --events trauma");
    for (int64_t frame = 0; frame < frame_count(&fixture); frame++) {
        CameraState camera = prepared_shot_evaluate(&fixture.prepared, frame, 0);
        CHECK(camera.optics.ortho_blend == 1 &&
              quat_rotate(camera.view.rotation, (Vec3){0, 0, -1}).x > 0.9);
        CHECK(degrees_between(camera.view.rotation, camera.unshaken_view.rotation) < 1e-5);
    }
    fixture_free(&fixture);
}

RUN_TESTS(CASE(the_shipped_replays_make_films_that_keep_the_rules),
          CASE(real_races_make_films_that_keep_the_rules),
          CASE(a_dogfight_makes_a_film_that_keeps_the_rules),
          CASE(each_kind_of_highlight_is_found_where_it_was_planted),
          CASE(no_cut_crosses_the_line_of_action),
          CASE(the_length_is_exact_whatever_the_replay_can_offer),
          CASE(the_edit_is_the_same_each_time_until_the_seed_changes),
          CASE(a_replay_in_which_nothing_happens_still_gets_a_film),
          CASE(the_shot_stands_alone_in_another_folder_with_the_options_in_it),
          CASE(times_from_1970_and_a_subject_that_comes_and_goes_keep_the_rules),
          CASE(an_orthographic_game_is_filmed_from_its_side_and_no_shake_means_none))
