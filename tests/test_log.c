// Reading logs, writing them back, and merging several as ghosts.
#include "support.h"

#include "import/import.h"
#include "import/log_write.h"
#include "take/declarations.h"
#include "take/decode.h"

// A log with lines of many kinds, in the order in which a dump has them.
static const char FULL_LOG[] =
    "{'retake_log':1,'seed':-7,'background':'#101820','tick_rate':64,'subject':'h\xc3\xa9ro "
    "\\'1\\'',"
    "'shake':{'decay':0.5,'noise':'sign','max_angle':[3,3,5]},'sun':{'shadows':false}}\n"
    "{'entity':'h\xc3\xa9ro \\'1\\'','shape':'box','size':[1,2,1],'color':'#ffe020','opacity':0.25,"
    "'unlit':true,'interest':{'inner':2,'outer':9}}\n"
    "{'entity':'wheel','size':2,'parent':'h\xc3\xa9ro \\'1\\''}\n"
    "{'input':'look_x','kind':'delta'}\n"
    "{'t':-1,'entity':'h\xc3\xa9ro \\'1\\'','pos':[0.1,-0,1e-300],'rot':[0,0.71,0,0.71]}\n"
    "{'t':0,'entity':'wheel','pos':[500000.00000000006,0,0],'spin':[4000,0,0]}\n"
    "{'t':0.016666666666666666,'camera':'game','pos':[0,2,10],'rot':[0,0,0,1],'fov':45}\n"
    "{'t':0.25,'camera':'game','fov':50,'teleport':true,'shaken':true}\n"
    "{'t':0.5,'camera':'game','subject':'wheel','target':null}\n"
    "{'t':0.6,'input':'look_x','value':3}\n"
    "{'t':0.6,'input':'look_x','value':-2}\n"
    "{'t':0.7,'entity':'wheel','anim':'run','anim_time':0}\n"
    "{'t':1,'trauma':0.6}\n"
    "{'t':1,'trauma':0.7}\n"
    "{'t':1.5,'camera':'two','trauma':0.1}\n"
    "{'t':4,'event':'hit','entity':'wheel','value':30,'pos':[1,2,3]}\n"
    "{'t':4,'event':'lap'}\n"
    "{'t':9,'entity':'wheel','scale':[1,0.8,1],'teleport':true}\n"
    "{'t':3000,'entity':'wheel','gone':true}\n";

static void check_dumps_as_full_log(const char *path) {
    Take *take = open_replay(path);
    CHECK(log_write_file(take, "dump.jsonl", &test_report));
    rt_take_destroy(take);
    write_text("expected.jsonl", "%s", FULL_LOG);
    char *expected = rt_copy_text(read_text("expected.jsonl"));
    assert_string_equal(read_text("dump.jsonl"), expected);
    free(expected);
}

TEST(log_to_take_to_log_loses_nothing) {
    write_text("a.jsonl", "%s", FULL_LOG);
    CHECK(run_retake("import a.jsonl -o a.take") == 0 &&
          run_retake("import a.take -o b.take") == 0);
    check_dumps_as_full_log("b.take");
}

TEST(a_log_as_windows_saves_it_reads_the_same) {
    write_text("a.txt", "\xef\xbb\xbf\r\n");
    const char *line = FULL_LOG;
    while (*line) {
        const size_t length = strcspn(line, "\n");
        const char *next = line + length + 1;
        append_text("a.txt", " %.*s\t%s", (int)length, line, *next ? "\r\n\r\n" : "");
        line = next;
    }
    check_dumps_as_full_log("a.txt");
    CHECK(!test_warnings[0]);
}

TEST(a_last_line_cut_by_a_crash_is_left_out) {
    write_text("a.jsonl", "%s{'t':3001,'entity':'wheel','pos':[1,", FULL_LOG);
    check_dumps_as_full_log("a.jsonl");
    CHECK_CONTAINS(test_warnings, "a.jsonl:20: the last line is cut short");
}

TEST(tracks_and_trauma_may_come_in_any_order) {
    Take *take = open_log("{'t':5,'entity':'b','pos':[1,0,0]}\n{'t':9,'entity':'b','pos':[5,0,0]}\n"
                          "{'t':0,'entity':'a'}\n{'t':2.25,'trauma':0.5}\n{'t':2,'trauma':0.5}\n"
                          "{'entity':'b','parent':'a'}\n{'entity':'a'}\n");
    CHECK(rt_take_start(take) == 0 && pose_at(take, "b", 7).position.x == 3);
    CHECK(rt_sample_trauma(take, rt_take_find(take, KIND_TRAUMA, "game"), 1, 2.5) == 0.5);
    rt_take_destroy(take);
}

TEST(a_bad_line_is_named_with_its_cause) {
    static const struct {
        const char *line;
        const char *cause;
    } cases[] = {
        {"{'t':1,'entity':'hero','position':[0,0,0]}", "the nearest known one is \"pos\""},
        {"{'t':1,'entity':'Hero'}", "never declared; the nearest name is \"hero\""},
        {"{'t':1,'entity':'hero','pos':[0,0]}", "pos: expected [x, y, z]"},
        {"{'t':1,'entity':'hero','pos':[NaN,0,0]}", "column"},
        {"{'t':1,'entity':'hero','rot':[0,90,0,0]}", "a unit quaternion"},
        {"{'t':'1','entity':'hero'}", "t: expected a number"},
        {"{'t':-1,'entity':'hero'}", "time runs backwards"},
        {"{'t':1,'t':2,'entity':'hero'}", "duplicate"},
        {"{'entity':'hero','pos':[0,0,0]}", "needs its time"},
        {"{'entity':'hero'}", "already declared on line 2"},
        {"{'entity':'x','parent':'x'}", "form a loop"},
        {"{'entity':'x','shape':'cone'}", "box|sphere|capsule|cylinder|plane"},
        {"{'entity':'x','color':'red'}", "a colour such as"},
        {"{'entity':'x','model':'none.glb'}", "none.glb: No such file"},
        {"{'entity':'caf\xe9'}", "not UTF-8"},
        {"{'t':1,'input':'fire'}", "needs a \"value\""},
        {"{'t':1}", "needs one of"},
        {"{'t':1,'event':'hit','sound':'a.wav'}", "a line of their own"},
        {"{'retake_log':1}", "a second header"},
        {"[1,2]", "expected a JSON object"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.jsonl", "{'retake_log':1}\n{'entity':'hero'}\n{'t':0,'entity':'hero'}\n%s\n",
                   cases[i].line);
        CHECK(!import_open_take((const char *[]){"a.jsonl"}, 1, &(ImportOptions){0}, &test_report));
        CHECK_CONTAINS(test_report.message, "a.jsonl:4: ");
        CHECK_CONTAINS(test_report.message, cases[i].cause);
    }
}

// A thing 1 m to the right, 2 m up and 3 m ahead has turned a quarter to its right, and carries a
// lamp 1 m before its nose. The camera has the same pose.
TEST(the_axes_of_every_engine_give_the_same_pose) {
    static const struct {
        const char *axes, *pos, *rot, *lamp_pos, *spin, *size;
        double forward_z; // of the direction "ahead", once converted
    } engines[] = {
        {.axes = "unity",
         .pos = "1,2,3",
         .rot = "0,0.70710678,0,0.70710678",
         .lamp_pos = "0,0,1",
         .spin = "0,90,0",
         .size = "1,2,3",
         .forward_z = 1},
        {.axes = "godot",
         .pos = "1,2,-3",
         .rot = "0,-0.70710678,0,0.70710678",
         .lamp_pos = "0,0,-1",
         .spin = "0,-90,0",
         .size = "1,2,3",
         .forward_z = -1},
        {.axes = "unreal",
         .pos = "300,100,200",
         .rot = "0,0,0.70710678,0.70710678",
         .lamp_pos = "100,0,0",
         .spin = "0,0,90",
         .size = "300,100,200",
         .forward_z = 1},
        {.axes = "source",
         .pos = "118.110236,-39.370079,78.740157",
         .rot = "0,0,-0.70710678,0.70710678",
         .lamp_pos = "39.370079,0,0",
         .spin = "0,0,-90",
         .size = "118.110236,39.370079,78.740157",
         .forward_z = 1},
    };
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        write_text(
            "a.jsonl",
            "{'retake_log':1,'axes':'%s'}\n{'entity':'a','size':[%s]}\n"
            "{'entity':'lamp','parent':'a'}\n"
            "{'t':0,'entity':'a','pos':[%s],'rot':[%s],'spin':[%s]}\n{'t':4,'entity':'a'}\n"
            "{'t':0,'entity':'lamp','pos':[%s]}\n{'t':0,'camera':'game','pos':[%s],'rot':[%s]}\n",
            engines[i].axes, engines[i].size, engines[i].pos, engines[i].rot, engines[i].spin,
            engines[i].lamp_pos, engines[i].pos, engines[i].rot);
        CHECK(run_retake("dump a.jsonl -o b.jsonl") == 0);
        ShotFixture fixture;
        fixture_open(&fixture, "b.jsonl", "{}");
        double forward_z = engines[i].forward_z;
        int body = scene_find_body(fixture.scene, "a", &test_report);
        Affine lamp =
            scene_place_body(fixture.scene, scene_find_body(fixture.scene, "lamp", &test_report),
                             sample_time_at(0))
                .world;
        View view = prepared_shot_evaluate(&fixture.prepared, 0, 0).view;
        CHECK_VEC(lamp.origin, -2 * forward_z, 2, 3 * forward_z, 1e-6);
        CHECK_VEC(lamp.z, -forward_z, 0, 0, 1e-6);
        CHECK_VEC(view.position, -forward_z, 2, 3 * forward_z, 1e-6);
        CHECK_VEC(quat_rotate(view.rotation, (Vec3){0, 0, -1}), -forward_z, 0, 0, 1e-6);
        // After a second, its spin has turned it another quarter.
        CHECK_VEC(scene_place_body(fixture.scene, body, sample_time_at(1)).world.z, 0, 0,
                  -forward_z, 1e-6);
        CHECK_VEC(box_size(scene_body_bounds(fixture.scene, body)), 1, 2, 3, 1e-6);
        fixture_free(&fixture);
    }
}

TEST(ghosts_keep_their_own_children_cameras_and_trauma) {
    for (int i = 0; i < 2; i++)
        write_text(
            i ? "b.jsonl" : "a.jsonl",
            "{'retake_log':1,'seed':%d}\n{'entity':'car'}\n{'entity':'wheel','parent':'car'}\n"
            "{'t':0,'entity':'car','pos':[%d,0,0]}\n{'t':0,'entity':'wheel','pos':[1,0,0]}\n"
            "{'t':0,'camera':'game','pos':[0,%d,0]}\n{'t':0,'trauma':0.%d}\n"
            "{'t':%d,'event':'lap','entity':'car'}\n",
            i + 3, 10 * i, i, i + 4, 2 - i);
    CHECK(run_retake("import a.jsonl b.jsonl -o both.take") == 0 &&
          run_retake("dump both.take") == 0);
    CHECK_CONTAINS(read_text("stdout"), "{\"t\":1,\"event\":\"lap\",\"entity\":\"car (2)\"}\n"
                                        "{\"t\":2,\"event\":\"lap\",\"entity\":\"car\"}\n");
    ShotFixture fixture;
    fixture_open(&fixture, "both.take", "{'camera':{'subject':'car (2)'}}");
    int wheel = scene_find_body(fixture.scene, "wheel (2)", &test_report);
    CHECK(scene_place_body(fixture.scene, wheel, sample_time_at(0)).world.origin.x == 11);
    CameraState camera = prepared_shot_evaluate(&fixture.prepared, 0, 0);
    CHECK(camera.view.position.y == 1 && camera.trauma == 0.5);
    CHECK(rt_properties_get_shake(rt_take_header(fixture.take), (Shake){0}).seed == 3);
    fixture_free(&fixture);
}

TEST(the_first_replay_does_not_get_the_camera_or_trauma_of_a_ghost) {
    write_text("a.jsonl", "{'retake_log':1,'subject':'a'}\n{'entity':'a'}\n{'t':0,'entity':'a'}\n"
                          "{'t':1,'entity':'a'}\n");
    write_text("b.jsonl", "{'retake_log':1}\n{'entity':'b'}\n{'t':0,'entity':'b'}\n"
                          "{'t':0,'camera':'game','pos':[0,99,0]}\n{'t':0,'trauma':0.5}\n");
    CHECK(run_retake("dump a.jsonl b.jsonl -o both.jsonl") == 0);
    for (int is_ghost = 0; is_ghost < 2; is_ghost++) {
        ShotFixture fixture;
        fixture_open(&fixture, "both.jsonl", is_ghost ? "{'camera':{'subject':'b'}}" : "{}");
        CameraState camera = prepared_shot_evaluate(&fixture.prepared, 0, 0);
        CHECK((camera.view.position.y == 99) == is_ghost && camera.trauma == 0.5 * is_ghost);
        fixture_free(&fixture);
    }
}

TEST(a_dump_keeps_a_last_change_of_appearance_before_the_end) {
    write_text("a.jsonl", "{'retake_log':1}\n{'entity':'e','shape':'box'}\n{'t':0,'entity':'e'}\n"
                          "{'t':1,'entity':'e','opacity':0}\n{'t':1,'entity':'e','gone':true}\n"
                          "{'t':2,'entity':'e','pos':[0,0,0]}\n");
    CHECK(run_retake("dump a.jsonl") == 0);
    const char *text = read_text("stdout");
    CHECK(strstr(text, "\"opacity\":0") &&
          strstr(text, "\"opacity\":0") < strstr(text, "\"gone\""));
}

RUN_TESTS(CASE(log_to_take_to_log_loses_nothing), CASE(a_log_as_windows_saves_it_reads_the_same),
          CASE(a_last_line_cut_by_a_crash_is_left_out),
          CASE(tracks_and_trauma_may_come_in_any_order), CASE(a_bad_line_is_named_with_its_cause),
          CASE(the_axes_of_every_engine_give_the_same_pose),
          CASE(ghosts_keep_their_own_children_cameras_and_trauma),
          CASE(the_first_replay_does_not_get_the_camera_or_trauma_of_a_ghost),
          CASE(a_dump_keeps_a_last_change_of_appearance_before_the_end))
