// How a shot's layers of settings merge, how its clips become frames, and how errors are reported.
#include "views.h"

static void write_replay(void) {
    write_text(
        "a.jsonl",
        "{'retake_log':1}\n{'entity':'hero','shape':'box'}\n{'t':0,'entity':'hero'}\n"
        "{'t':10,'entity':'hero','pos':[10,0,0]}\n{'entity':'boss'}\n{'t':1,'event':'hit'}\n");
}

static void open_shot(ShotFixture *fixture, const char *shot) {
    write_replay();
    fixture_open(fixture, "a.jsonl", shot);
}

static void prepare_again(ShotFixture *fixture) {
    prepared_shot_free(&fixture->prepared);
    CHECK(prepared_shot_init(&fixture->prepared, &fixture->replays, fixture->shot, &test_report));
}

TEST(a_film_has_the_stated_number_of_frames) {
    static const struct {
        const char *shot;
        int64_t frames;
    } cases[] = {
        {"{}", 300},
        {"{'from':3,'to':4,'speed':0.1}", 300},
        {"{'from':0.1,'to':0.4}", 9}, // 0.4 - 0.1 is a little over 0.3
        {"{'to':1.01}", 31},
        {"{'output':{'fps':29.97}}", 300},
        {"{'to':1.001,'output':{'fps':'24000/1001'}}", 24},
        {"{'from':2,'to':2,'duration':1.5}", 45},
        {"{'clips':[{'to':0.05},{'to':0.05},{'to':0.05},{'to':0.05}]}", 6},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ShotFixture fixture;
        open_shot(&fixture, cases[i].shot);
        assert_int_equal(fixture.prepared.timeline.frame_count, cases[i].frames);
        fixture_free(&fixture);
    }
}

TEST(frame_times_are_rational_and_never_summed) {
    ShotFixture fixture;
    open_shot(&fixture, "{'speed':0.001,'output':{'fps':'23.976'}}");
    CHECK(timeline_film_time(&fixture.prepared.timeline, 24000) == 1001);
    fixture_free(&fixture);
}

TEST(clips_cut_slow_reverse_and_hold) {
    ShotFixture fixture;
    open_shot(&fixture,
              "{'output':{'fps':10},'clips':[{'from':2,'to':3},{'from':5,'to':6,'speed':0.25},"
              "{'from':9,'to':8},{'from':1,'to':1,'duration':1},{'from':0,'to':4,'duration':2}]}");
    static const struct {
        int64_t frame;
        double world_time;
    } expected[] = {{0, 2}, {9, 2.9}, {10, 5}, {49, 5.975}, {50, 9}, {55, 8.5}, {65, 1}, {89, 3.8}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        CHECK_NEAR(world_time_at(&fixture, expected[i].frame), expected[i].world_time, 1e-12);
    // A shutter runs on past its own clip's ends, but not past the replay's.
    CHECK_NEAR(prepared_shot_world_time(&fixture.prepared, 10, -0.1).time, 4.975, 1e-12);
    CHECK_NEAR(prepared_shot_world_time(&fixture.prepared, 9, 0.15).time, 3.05, 1e-12);
    CHECK(prepared_shot_world_time(&fixture.prepared, 70, -0.1).time == 0);

    CHECK(shot_set(fixture.shot, "from", "5.5", &test_report) &&
          shot_set(fixture.shot, "to", "8.5", &test_report));
    prepare_again(&fixture);
    CHECK(fixture.prepared.timeline.frame_count == 25 && world_time_at(&fixture, 0) == 5.5);
    CHECK_NEAR(world_time_at(&fixture, 20), 8.5, 1e-12);
    fixture_free(&fixture);
}

TEST(later_layers_win) {
    write_text("mine.json",
               "{'presets':['draft'],'blur':{'shutter':90,'shape':'triangle'},'speed':2}");
    ShotFixture fixture;
    open_shot(&fixture,
              "\xef\xbb\xbf{'presets':['mine.json'],'blur':{'shutter':45},\r\n"
              "'camera':{'type':'fixed','pos':[0,0,5],'rot':[0,0,0,1],'fov':20},\r\n"
              "'clips':[{'camera':{'look_at':'hero'}},{'blur':{'shutter':10},'duration':1,'"
              "camera':{'type':'follow'}}]}");
    const Clip *clips = fixture.prepared.timeline.clips.items;
    CHECK(fixture.prepared.timeline.output.size.width == 960 &&
          fixture.prepared.timeline.output.fps.numerator == 30);
    CHECK(clips[0].settings.blur.shutter_degrees == 45 &&
          clips[1].settings.blur.shutter_degrees == 10);
    CHECK(clips[1].settings.blur.shutter_shape == SHUTTER_TRIANGLE &&
          clips[0].length_seconds == 5 && clips[1].length_seconds == 1);
    CHECK(clips[0].settings.camera.fov_degrees == 20 &&
          isnan(clips[1].settings.camera.fov_degrees));

    CHECK(shot_add_preset(fixture.shot, "max-blur", &test_report) &&
          shot_set(fixture.shot, "blur.quality", "off", &test_report) &&
          shot_set(fixture.shot, "clips.1.blur.shutter", ".5", &test_report));
    prepare_again(&fixture);
    clips = fixture.prepared.timeline.clips.items;
    CHECK(clips[0].settings.blur.shutter_degrees == 360 &&
          clips[1].settings.blur.shutter_degrees == 0.5);
    CHECK(clips[1].settings.blur.quality == BLUR_OFF);
    CHECK(shot_set(fixture.shot, "camera.subject", "007", &test_report));
    const json_t *subject = rt_json_get_path(fixture.shot->overrides, "camera.subject");
    assert_string_equal(json_string_value(subject), "007");
    fixture_free(&fixture);
}

TEST(a_preview_keeps_the_films_shape_and_its_freezes) {
    ShotFixture fixture;
    open_shot(&fixture,
              "{'presets':['vertical'],'clips':[{'to':1},{'from':4,'to':4,'duration':2}]}");
    CHECK(shot_add_preset(fixture.shot, "draft", &test_report) &&
          shot_set(fixture.shot, "speed", "0.5", &test_report));
    prepare_again(&fixture);
    ImageSize size = fixture.prepared.timeline.output.size;
    CHECK(size.width == 540 && size.height == 960 && frame_count(&fixture) == 120);
    CHECK(shot_set(fixture.shot, "output.size", "2000x1000", &test_report));
    prepare_again(&fixture);
    CHECK(fixture.prepared.timeline.output.size.width == 2000);
    fixture_free(&fixture);
}

TEST(a_camera_without_a_type_passes_on_only_the_keys_that_apply) {
    ShotFixture fixture;
    open_shot(&fixture,
              "{'camera':{'distance':6,'fov':30},'clips':[{},{'camera':{'type':'fixed','pos':"
              "[0,0,5]}}]}");
    const Clip *clips = fixture.prepared.timeline.clips.items;
    CHECK(clips[0].settings.camera.distance == 6 && clips[1].settings.camera.fov_degrees == 30);
    fixture_free(&fixture);
}

TEST(an_invalid_shot_is_refused_with_its_file_key_and_cause) {
    static const struct {
        const char *shot;
        const char *cause;
    } cases[] = {
        {"{'blur':{'shuter':1}}",
         "unknown key \"blur.shuter\"; the nearest known one is \"blur.shutter\""},
        {"{'clips':[{},{'camra':{}}]}",
         "clips[1]: unknown key \"camra\"; the nearest known one is \"camera\""},
        {"{'blur':{'shutter':721}}", "blur.shutter: expected a number from 0 to 720, not 721"},
        {"{'blur':'max'}", "blur: expected an object"},
        {"{'clips':[{'output':{}}]}", "belongs at the top level"},
        {"{'clips':[{'to':11}]}",
         "clips[0]: to: 11 s is outside the replay, which runs from 0.000 s to 10.000 s"},
        {"{'from':1,'to':1}", "set a duration"},
        {"{'speed':1,'duration':1}", "not both"},
        {"{'camera':{'subject':'hreo'}}", "the nearest names are \"hero\""},
        {"{'clips':[{'camera':{'type':'lock_on','target':'bos'}}]}",
         "clips[0]: camera: target: the replay has no entity \"bos\"; the nearest names are "
         "\"boss\""},
        {"{'camera':{'type':'lock_on','target':'hero'}}", "is the subject"},
        {"{'camera':{'group':['boss','x']}}", "camera: group: the replay has no entity"},
        {"{'camera':{'type':'path'}}", "needs keys"},
        {"{'camera':{'type':'path','keys':[{'pos':[0,0,0],'at':2},{'at':1}]}}",
         "camera: keys[1]: at: 1 s must be later"},
        {"{'camera':{'type':'path','keys':[{'poss':[0,0,0]}]}}",
         "camera.keys[0]: unknown key \"poss\""},
        {"{'interest':{'points':[{'inner':2}]}}",
         "shot.json: interest.points[0]: it needs an entity or a pos"},
        {"{'interest':{'points':[{'entity':'bos'}]},'camera':{'type':'orbit'}}",
         "interest.points[0]: entity: the replay has no"},
        {"{'from':'hti'}", "from: the replay has no event \"hti\"; the nearest name is \"hit\""},
        {"{'from':'hit-1.5s'}", "is written NAME@ENTITY#N+SECONDS"},
        {"{'speed':-1}", "To play backwards"},
        {"{'from':'hit#2'}", "numbered from 1 to 1, not 2"},
        {"{'hit_stop':[{'every':'hit@boss'}]}",
         "hit_stop[0]: every: the replay has no event \"hit@boss\""},
        {"{'bullet_time':[{'at':12}]}", "bullet_time[0]: at: 12 s is outside the replay"},
        {"{'clips':[{'to':2,'bullet_time':[{'at':3}]}]}", "3 s is outside the clip"},
        {"{'ramps':[{'speed':2}]}", "ramps[0]: it needs a time"},
        {"{'clips':[{'replay':'lost.take'}]}", "clips[0]: lost.take: No such file"},
        {"{'camera':{'type':'game'}}", "holds no game camera"},
        {"{'camera':{'type':'fixed'}}", "needs a pos"},
        {"{'camera':{'pos':[0,0,0]}}", "pos is for a camera of type fixed or mounted"},
        {"{'presets':['shot.json']}", "presets form a loop"},
        {"{'presets':['drfat']}", "unknown preset"},
        {"{'retake_shot':2}", "needs a newer Retake"},
        {"{\n'speed':1,\n}", "line 3"},
    };
    write_replay();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ShotFixture fixture;
        CHECK(!fixture_try_open(&fixture, "a.jsonl", cases[i].shot));
        CHECK_CONTAINS(test_report.message, "shot.json: ");
        CHECK_CONTAINS(test_report.message, cases[i].cause);
    }
}

TEST(the_manuals_examples_are_shots_that_work) {
    CHECK(
        run_shell(
            "cp \"$SOURCE\"/replays/*.take . && (cd \"$SOURCE/docs\" && cat shots.md time.md "
            "cameras.md) | "
            "awk '/^```/ { on = /json/; n += on; next } on { print > \"example\" n \".json\" }'") ==
        0);
    CHECK(
        run_shell("for shot in example*.json; do $RETAKE camera -q arena.take --shot $shot --fps 2 "
                  "-o c.csv || exit; done") == 0);
    CHECK(run_shell("[ $(ls example*.json | wc -l) -gt 10 ]") == 0);
}

TEST(the_manuals_reference_and_schema_are_those_of_the_table) {
    CHECK(run_shell("$RETAKE settings | diff - \"$SOURCE/docs/settings.md\" && "
                    "$RETAKE schema | diff - \"$SOURCE/docs/shot.schema.json\"") == 0);
}

RUN_TESTS(CASE(a_film_has_the_stated_number_of_frames),
          CASE(frame_times_are_rational_and_never_summed), CASE(clips_cut_slow_reverse_and_hold),
          CASE(later_layers_win), CASE(a_preview_keeps_the_films_shape_and_its_freezes),
          CASE(a_camera_without_a_type_passes_on_only_the_keys_that_apply),
          CASE(an_invalid_shot_is_refused_with_its_file_key_and_cause),
          CASE(the_manuals_examples_are_shots_that_work),
          CASE(the_manuals_reference_and_schema_are_those_of_the_table))
