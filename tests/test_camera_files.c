// Reading and writing camera files: .chan, .cam and .glb.
#include "views.h"

#define CAM_HEADER "advancedfx Cam\nversion 2\nchannels time xPositon\nDATA\n"
#define FILE_SHOT(keys) "{'camera':{" keys "}}"

static Vec3 view_forward(View view) {
    return quat_rotate(view.rotation, (Vec3){0, 0, -1});
}

// One entity moves for a second, and there is trauma at the start.
static void write_short_log(void) {
    start_log("", "{'entity':'a'}\n{'t':0,'entity':'a','pos':[0,0,0]}\n{'t':0,'trauma':1}\n"
                  "{'t':1,'entity':'a','pos':[1,0,0]}\n");
}

static View first_view(const char *shot) {
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", shot);
    View view = view_at(&fixture, 0);
    fixture_free(&fixture);
    return view;
}

TEST(a_chan_plays_on_the_films_clock_with_no_second_shake) {
    write_short_log();
    write_text("a.chan", "1 0 2 10 0 90 0 40\n31 30 2 10 0 90 0 50\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", "{'speed':0.5,'camera':{'file':'a.chan'}}");
    View view = view_at(&fixture, 15);
    CHECK_VEC(view.position, 15, 2, 10, 1e-9);
    CHECK_VEC(view_forward(view), -1, 0, 0, 1e-9);
    CHECK_NEAR(view.fov_degrees, 45, 1e-9);
    CHECK_VEC(view_at(&fixture, 59).position, 30, 2, 10, 1e-9);
    CHECK_CONTAINS(test_warnings, "a.chan ends 1.00 s before its clip");
    fixture_free(&fixture);
    CHECK_VEC(first_view(FILE_SHOT("'file':'a.chan','fps':60,'start':0.25")).position, 15, 2, 10,
              1e-9);
    fixture_open(&fixture, "a.jsonl", FILE_SHOT("'file':'a.chan','shaken':false"));
    CHECK(degrees_between(view_at(&fixture, 1).rotation, rotation_from_degrees(0, 90, 0)) > 0.1);
    fixture_free(&fixture);
}

TEST(a_chans_order_axes_and_unit_can_be_given) {
    write_short_log();
    write_text("a.chan", "0 1 2 3 90 0 90\n");
    // Rolled first, it looks up. Pitched up first, the roll about Z then swings it to -X.
    CHECK_VEC(view_forward(first_view(FILE_SHOT("'file':'a.chan'"))), 0, 1, 0, 1e-9);
    CHECK_VEC(view_forward(first_view(FILE_SHOT("'file':'a.chan','euler':'xyz'"))), -1, 0, 0, 1e-9);
    View view =
        first_view(FILE_SHOT("'file':'a.chan','axes':'blender','length_unit':'cm','fov':20"));
    CHECK_VEC(view.position, 0.01, 0.03, -0.02, 1e-9);
    CHECK_VEC(view_forward(view), -1, 0, 0, 1e-9);
    CHECK_NEAR(roll_degrees(view), 0, 1e-6);
    CHECK_NEAR(view.fov_degrees, 20, 0);
}

TEST(a_cam_has_z_up_and_a_horizontal_field_of_view) {
    write_short_log();
    write_text("a.cam", CAM_HEADER "7.5 100 200 300 0 30 90 90\n");
    View view = first_view("{'output':{'size':'200x100'},'camera':{'file':'a.cam'}}");
    CHECK_VEC(view.position, -2, 3, -1, 1e-9);
    CHECK_VEC(view_forward(view), -sqrt(0.75), -0.5, 0, 1e-9);
    CHECK_NEAR(view.fov_degrees, 53.130102354, 1e-6);
    write_text("a.cam", "advancedfx Cam\nversion 1\nscaleFov none\nDATA\n0 0 0 0 0 0 0 90\n");
    CHECK_NEAR(first_view(FILE_SHOT("'file':'a.cam'")).fov_degrees, 73.739795292, 1e-6);
}

TEST(a_source_cam_agrees_with_a_source_log) {
    start_log(
        ",'axes':'source'",
        "{'t':0,'camera':'game','pos':[100,200,300],'rot':[0,0,0.70710678119,0.70710678119]}\n"
        "{'t':1,'camera':'game','pos':[100,200,300]}\n");
    write_text("a.cam", CAM_HEADER "0 100 200 300 0 0 90 90\n");
    const View from_log = first_view("{}");
    const View from_file = first_view(FILE_SHOT("'file':'a.cam','axes':'source'"));
    CHECK_NEAR(vec_distance(from_log.position, from_file.position), 0, 1e-9);
    CHECK_NEAR(degrees_between(from_log.rotation, from_file.rotation), 0, 1e-4);
}

TEST(a_file_as_people_save_it_reads_the_same) {
    write_short_log();
    write_text("a.chan",
               "\xef\xbb\xbf# from Nuke\r\n\r\n  1\t4 5   6 0 0 0 40 \r\n2 4 5 6 0 0 0 40");
    CHECK_VEC(first_view(FILE_SHOT("'file':'a.chan'")).position, 4, 5, 6, 0);
    write_text("a.chan", "# old Mac\r1 4 5 6 0 0 0 40\r2 4 5 6 0 0 0 40\r");
    CHECK_VEC(first_view(FILE_SHOT("'file':'a.chan'")).position, 4, 5, 6, 0);
    write_text("a.txt", "\xef\xbb\xbf"
                        "advancedfx Cam\r\nversion 2\r\n\r\nDATA\r\n0 0 0 100 0 0 0 90\r\n");
    CHECK_VEC(first_view(FILE_SHOT("'file':'a.txt'")).position, 0, 1, 0, 1e-12);
}

TEST(a_last_line_with_no_line_end_is_dropped_only_if_it_was_clearly_truncated) {
    static const char *const endings[] = {"3 3 0 0 0 0 0 62.500", "3 3 0 0 0 0 0 6", "3 3 0 0",
                                          "3 3 0 0 0 0 0"};
    for (size_t i = 0; i < 2 * COUNT_OF(endings); i++) {
        const size_t ending = i / 2;
        const bool is_cam = i % 2;
        const bool is_truncated = ending > 0;
        const char *name = is_cam ? "a.cam" : "a.chan";
        write_text(name, "%s0 0 0 0 0 0 0 62.500\n1 1 0 0 0 0 0 62.500\n2 2 0 0 0 0 0 62.500\n%s",
                   is_cam ? CAM_HEADER : "", endings[ending]);
        CHECK(run_retake("import -q %s --rate 1 --length-unit m -o a.take", name) == 0);
        CHECK((strstr(read_text("stderr"), "the last, is cut short") != NULL) == is_truncated);
        Take *take = open_replay("a.take");
        CHECK(rt_take_end(take) == (is_truncated ? 2 : 3));
        rt_take_destroy(take);
    }
}

TEST(what_a_file_does_not_say_is_warned_of_until_an_option_settles_it) {
    static const struct {
        const char *arguments, *text, *settling_option;
    } guesses[] = {
        {.arguments = "a.chan", .text = "0 0 0 0 0 0 0\n", .settling_option = "--rate 30"},
        {.arguments = "a.chan --rate 30",
         .text = "0 0 0 0 20 30 40\n",
         .settling_option = "--euler zxy"},
        {.arguments = "a.cam",
         .text = CAM_HEADER "0 0 0 0 0 0 0 90\n",
         .settling_option = "--length-unit cm"},
        {.arguments = "a.cam",
         .text = CAM_HEADER "0 0 0 0 0 0 0 90\n",
         .settling_option = "--axes source"},
    };
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        write_text(strstr(guesses[i].arguments, ".chan") ? "a.chan" : "a.cam", "%s",
                   guesses[i].text);
        char *option = rt_format("%.*s", (int)strcspn(guesses[i].settling_option, " "),
                                 guesses[i].settling_option);
        CHECK(run_retake("import -q %s -o a.take", guesses[i].arguments) == 0);
        CHECK_CONTAINS(read_text("stderr"), option);
        free(option);
        CHECK(run_retake("import -q %s %s -o a.take", guesses[i].arguments,
                         guesses[i].settling_option) == 0);
        CHECK(!*read_text("stderr"));
    }
}

TEST(a_clip_of_one_frame_has_a_cut_on_each_side) {
    write_text("a.chan", "0 0 0 0 0 0 0\n1 0.1 0 0 0 0 0\n2 0.2 0 0 0 0 0\n3 40 0 0 0 0 0\n"
                         "4 40 0 40 0 0 0\n5 40.1 0 40 0 0 0\n6 40.2 0 40 0 0 0\n");
    CHECK(run_retake("info a.chan") == 0);
    CHECK_CONTAINS(read_text("stderr"), "2 cuts");
}

TEST(a_bad_file_names_its_line) {
    static const struct {
        const char *text, *error;
    } cases[] = {
        {"0 0 0 0 0 0 0\n1 0 zero 0 0 0 0\n", "a.chan:2: column 3: \"zero\""},
        {"0 0 0 0 0 0 0\n1 0 nan 0 0 0 0\n", "a.chan:2: column 3"},
        {"0 0 0 0 0 0\n", "a.chan:1: it has 6 numbers"},
        {"0 0 0 0 0 0 0 40\n1 0 0 0 0 0 0\n", "a.chan:2: it has 7 numbers"},
        {"0 0 0 0 0 0 0 180\n", "a.chan:1: column 8"},
        {"5 0 0 0 0 0 0\n\n4 0 0 0 0 0 0\n", "a.chan:3: column 1: time runs backwards"},
        {"# nothing\n", "has no rows"},
        {"advancedfx Cam\nversion 3\nDATA\n", "a.chan:2: Retake reads versions 1 and 2"},
        {"advancedfx Cam\nversion 2\n", "after a line DATA"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.chan", "%s", cases[i].text);
        check_refused("info a.chan", 1, cases[i].error);
    }
    write_short_log();
    check_refused("camera a.jsonl --set camera.type=file -o a.csv", 2, "needs a `file`");
    check_refused("camera a.jsonl -o a.fbx", 2, ".csv, .chan, .cam or .glb");
    check_refused("camera a.jsonl --set camera.file=a.chan -o a.chan", 2, "also an input");
}

TEST(beside_a_replay_a_file_is_its_camera_from_its_start) {
    start_log("", "{'entity':'a'}\n{'t':5,'entity':'a','pos':[0,0,0]}\n{'t':5,'camera':'game','pos'"
                  ":[9,9,9]}\n"
                  "{'t':5,'trauma':1}\n{'t':6,'entity':'a','pos':[1,0,0]}\n");
    write_text("a.chan", "1 0 2 10 0 0 0\n25 24 2 10 0 0 0\n");
    CHECK(run_retake("import a.chan a.jsonl --rate 24 -o a.take") == 0);
    ShotFixture fixture;
    fixture_open(&fixture, "a.take", "{}");
    CHECK(frame_count(&fixture) == 30);
    CHECK_VEC(view_at(&fixture, 15).position, 12, 2, 10, 1e-9);
    CHECK_VEC(view_forward(view_at(&fixture, 15)), 0, 0, -1, 1e-9);
    fixture_free(&fixture);
    CHECK(run_retake("dump a.take") == 0 && run_retake("info a.take") == 0);
    CHECK(!strstr(read_text("stderr"), "warning"));
    check_refused("info a.chan a.chan", 1, "both cameras");
}

static Vec3 helix_position(double time) {
    return (Vec3){5 * sin(time), 1 + time, 5 * cos(time)};
}

// Writes a shot of two whole orbits, a cut, and a zoom that looks nearly straight down; all shaken.
static void write_film(const char *output_keys) {
    start_log("", "{'entity':'a','shape':'box'}\n{'t':0,'trauma':1}\n");
    add_motion("a", 3, helix_position);
    write_text("a.json",
               "{'retake_shot':1,'replay':'a.jsonl','output':{%s},'clips':["
               "{'from':0,'to':2,'camera':{'type':'orbit','orbit':720}},"
               "{'from':0,'to':1,'camera':{'type':'path','keys':["
               "{'at':0,'pos':[0,30,5],'look_at':'a','fov':20},{'at':1,'pos':[3,30,2],'look_at':'a'"
               ",'fov':50,'roll':30}]}}]}",
               output_keys);
}

static void open_film(ShotFixture *fixture) {
    char *shot = rt_copy_text(read_text("a.json"));
    fixture_open(fixture, "a.jsonl", shot);
    free(shot);
}

static void check_same_views(const ShotFixture *a, const ShotFixture *b, int64_t frames) {
    for (int64_t frame = 0; frame < frames; frame++) {
        const View one = view_at(a, frame);
        const View other = view_at(b, frame);
        CHECK_NEAR(vec_distance(one.position, other.position), 0, 1e-3);
        CHECK_NEAR(degrees_between(one.rotation, other.rotation), 0, 0.02);
        CHECK_NEAR(one.fov_degrees, other.fov_degrees, 1e-3);
    }
}

TEST(what_is_written_reads_back_with_its_cut) {
    static const struct {
        const char *extension, *axes, *euler;
    } cases[] = {
        {.extension = "chan", .axes = "auto", .euler = "auto"},
        {.extension = "chan", .axes = "blender", .euler = "auto"},
        {.extension = "chan", .axes = "auto", .euler = "xyz"},
        {.extension = "cam", .axes = "auto", .euler = "auto"},
        {.extension = "cam", .axes = "source", .euler = "auto"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *extension = cases[i].extension;
        const char *axes = cases[i].axes;
        const char *euler = cases[i].euler;
        write_film("'letterbox':2.39");
        CHECK(run_retake("camera a.json --set output.axes=%s --set output.euler=%s -o b.%s", axes,
                         euler, extension) == 0);
        ShotFixture film;
        ShotFixture read_back;
        open_film(&film);
        char *shot = rt_format(
            "{'output':{'letterbox':2.39},'camera':{'file':'b.%s','axes':'%s','euler':'%s'}}",
            extension, axes, euler);
        fixture_open(&read_back, "a.jsonl", shot);
        check_same_views(&film, &read_back, 90);
        CHECK(vec_distance(prepared_shot_evaluate(&read_back.prepared, 59, 0.45 / 30).view.position,
                           view_at(&film, 59).position) < 2);
        CHECK(
            vec_distance(prepared_shot_evaluate(&read_back.prepared, 60, -0.45 / 30).view.position,
                         view_at(&film, 60).position) < 2);
        free(shot);
        fixture_free(&film);
        fixture_free(&read_back);
    }
}

TEST(a_glb_reads_back_with_its_zoom) {
    write_film("");
    CHECK(run_retake("camera a.json -o b.glb") == 0);
    ShotFixture film;
    ShotFixture read_back;
    open_film(&film);
    fixture_open(&read_back, "b.glb", "{}");
    check_same_views(&film, &read_back, 89);
    fixture_free(&film);
    fixture_free(&read_back);
}

TEST(rows_are_frames_and_angles_are_unwrapped) {
    write_film("'fps':'30000/1001'");
    CHECK(run_retake("camera a.json --no-shake -o b.chan") == 0 &&
          run_retake("camera a.json -o b.cam") == 0);
    CHECK(run_shell("test $(wc -l <b.chan) = 90 && test $(wc -l <b.cam) = 94") == 0);
    CHECK(run_shell(
              "sed -n '5p;94p' b.cam | cut -d' ' -f1 | xargs | grep -qx '1.000000 3.969633'") == 0);
    CHECK(run_shell(
              "awk 'NR == 1 { first = $6 } NR == 60 { exit ($6 - first) ^ 2 < 600 ^ 2 }' b.chan") ==
          0);
    CHECK(run_shell("head -60 b.chan | awk '$7 != 0 { exit 1 }'") == 0); // no shake, so no roll
    CHECK(run_retake("camera a.json -o b.chan") == 0);
    CHECK(run_shell("head -60 b.chan | awk '$7 != 0 { exit 1 }'") != 0);
}

RUN_TESTS(CASE(a_chan_plays_on_the_films_clock_with_no_second_shake),
          CASE(a_chans_order_axes_and_unit_can_be_given),
          CASE(a_cam_has_z_up_and_a_horizontal_field_of_view),
          CASE(a_source_cam_agrees_with_a_source_log),
          CASE(a_file_as_people_save_it_reads_the_same),
          CASE(a_last_line_with_no_line_end_is_dropped_only_if_it_was_clearly_truncated),
          CASE(what_a_file_does_not_say_is_warned_of_until_an_option_settles_it),
          CASE(a_clip_of_one_frame_has_a_cut_on_each_side), CASE(a_bad_file_names_its_line),
          CASE(beside_a_replay_a_file_is_its_camera_from_its_start),
          CASE(what_is_written_reads_back_with_its_cut), CASE(a_glb_reads_back_with_its_zoom),
          CASE(rows_are_frames_and_angles_are_unwrapped))
