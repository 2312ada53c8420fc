// Which files a replay or a shot from a stranger may name. docs/limits.md has the rules.
#include "malformed.h"

#include <sys/stat.h>
#include <unistd.h>

#include "io/allowed_paths.h"
#include "io/json_file.h"
#include "io/setting_values.h"
#include "shot/file_references.h"

// The user works in work/, has files of their own in own/, and has been sent sent/.
static int enter_work_folder(void **state) {
    CHECK(run_shell("rm -rf own sent sent-too work && mkdir -p own sent/models sent-too work") ==
          0);
    write_text("own/secret", "secret");
    write_text("own/a.jsonl", ONE_ENTITY_LOG);
    write_text("own/a.json", "{}");
    write_png_with_false_size("own/a.png", 1, 1);
    write_png_with_false_size("sent/a.png", 1, 1);
    write_png_with_false_size("sent-too/a.png", 1, 1);
    write_png_with_false_size("work/a.png", 1, 1);
    unsetenv("RETAKE_ALLOW");
    unsetenv("RETAKE_CONFINE");
    allowed_paths_clear_for_shot();
    CHECK(run_shell("rm -rf \"$XDG_CONFIG_HOME/retake\"") == 0);
    return reset_report(state) || chdir("work") != 0;
}

static int leave_work_folder(void **state) {
    (void)state;
    return chdir("..") != 0;
}

#define WORK_CASE(name) cmocka_unit_test_setup_teardown(name, enter_work_folder, leave_work_folder)
#define OUTSIDE " is outside the folders that Retake was given"

static void write_log_that_names(const char *key, const char *reference) {
    write_text("../sent/a.jsonl", ONE_ENTITY_LOG "{'entity':'b','%s':'%s'}\n", key, reference);
}

TEST(a_log_may_name_only_allowed_paths) {
    static const char *const info_command = "info ../sent/a.jsonl";
    char *own = realpath("../own", NULL);
    char *absolute_path = rt_format("%s/a.png", own);
    char *advice = rt_format("run: retake allow %s\n", own);
    CHECK(symlink(absolute_path, "../sent/link.png") == 0 && symlink(own, "../sent/link") == 0);
    const char *const outside[] = {absolute_path, "../own/a.png", "..\\\\own\\\\a.png",
                                   "link.png",    "link/a.png",   "link/../own/a.png"};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        write_log_that_names("image", outside[i]);
        check_fails_in_limited_memory(info_command, ".png" OUTSIDE);
        CHECK_CONTAINS(read_text("stderr"), "sent/a.jsonl:5: ");
        CHECK_CONTAINS(read_text("stderr"), advice);
        CHECK(run_retake("RETAKE_ALLOW=absent::../own %s", info_command) == 0);
    }
    CHECK(run_shell(
              "W=$PWD; cd / && RETAKE_ALLOW= $W/retake info $W/../sent/a.jsonl 2>$W/stderr") != 0);
    CHECK_CONTAINS(read_text("stderr"), OUTSIDE);
    write_log_that_names("image", "../sent-too/a.png");
    check_fails_in_limited_memory(info_command, OUTSIDE);
    write_log_that_names("model", "https://example.invalid/a.glb");
    check_fails_in_limited_memory(info_command, "is a URL");
    write_log_that_names("image", "models/../a.png");
    CHECK(run_retake("%s", info_command) == 0);
    write_log_that_names("image", "../work/a.png");
    check_fails_in_limited_memory(info_command, OUTSIDE);
    free(own);
    free(absolute_path);
    free(advice);
}

TEST(the_advice_to_allow_a_folder_can_be_pasted_into_a_shell) {
    CHECK(mkdir("../own/it's $(touch made)", 0777) == 0);
    CHECK(link("../own/a.png", "../own/it's $(touch made)/a.png") == 0);
    CHECK(symlink("../own/it's $(touch made)/a.png", "../sent/odd.png") == 0);
    write_log_that_names("image", "odd.png");
    check_fails_in_limited_memory("info ../sent/a.jsonl", OUTSIDE);
    CHECK(run_shell("./%s", strstr(read_text("stderr"), "retake allow ")) == 0);
    CHECK(run_retake("info ../sent/a.jsonl") == 0);
    check_fails_in_limited_memory("info ../sent/a.jsonl --confine", OUTSIDE);
    char *advice = rt_copy_text(strstr(read_text("stderr"), "--allow "));
    *strchr(advice, '\n') = 0;
    CHECK(run_shell("$RETAKE info ../sent/a.jsonl --confine %s >stdout", advice) == 0 &&
          !os_is_file("made"));
    free(advice);
}

TEST(a_model_may_reach_as_far_as_the_replay_that_names_it) {
    write_log_that_names("model", "models/a.gltf");
    write_text("../sent/models/a.gltf", GLTF_START "'images':[{'uri':'../a.png'}]}");
    CHECK(run_retake("info ../sent/a.jsonl") == 0);
    check_fails_in_limited_memory("info ../sent/models/a.gltf",
                                  "a.gltf: images[0]: ../sent/models/../a.png" OUTSIDE);
    write_text("../sent/models/a.gltf",
               GLTF_START "'buffers':[{'uri':'%%2e%%2e%%2f../own/secret'}]}");
    check_fails_in_limited_memory("import ../sent/a.jsonl -o a.take", "own/secret" OUTSIDE);
    CHECK(!os_is_file("a.take"));
}

TEST(hidden_files_are_not_allowed_and_the_home_folder_is_never_advised) {
    CHECK(run_shell("mkdir ../sent/.keys && cp a.png ../sent/.keys && cp a.png .a.png") == 0);
    write_log_that_names("image", ".keys/a.png");
    check_fails_in_limited_memory("info ../sent/a.jsonl", OUTSIDE ", or hidden in them");
    CHECK(run_retake("info ../sent/a.jsonl --allow ../sent/.keys") == 0);
    write_log_that_names("image", "../work/.a.png");
    check_fails_in_limited_memory("info ../sent/a.jsonl", "/work/.a.png\n");
    CHECK(run_retake("info ../sent/a.jsonl --allow .a.png") == 0);
    write_log_that_names("image", "../work/a.png");
    char *home = realpath(".", NULL);
    char *arguments = rt_format("HOME=%s USERPROFILE=%s info ../sent/a.jsonl", home, home);
    check_refused(arguments, 1, "/work/a.png\n");
    free(arguments);
    free(home);
    check_fails_in_limited_memory("info ../sent/a.jsonl --confine", OUTSIDE);
    CHECK(run_retake("info ../sent/a.jsonl --confine --allow .") == 0);
}

TEST(an_open_file_that_was_removed_is_refused) {
    write_log_that_names("image", "/dev/fd/7");
    CHECK(run_shell(
              "exec 7<../own/a.png; rm ../own/a.png; ! $RETAKE info ../sent/a.jsonl 2>stderr") ==
          0);
    CHECK_CONTAINS(read_text("stderr"), "/dev/fd/7: cannot tell which folder it is in");
}

TEST(a_link_does_not_make_a_folder_part_of_a_game) {
    CHECK(run_shell("mkdir -p ../own/tracks/t && ln -s ../own ../sent/data") == 0);
    write_text("../own/tracks/t/scene.xml", "<scene/>");
    write_text("../sent/models/a.replay", STK_REPLAY);
    check_fails_in_limited_memory("info ../sent/models/a.replay", "scene.xml" OUTSIDE);
    CHECK(run_shell("cp a.png ../own/tracks") == 0);
    write_text("../sent/models/a.gltf", GLTF_START "'images':[{'uri':'../data/tracks/a.png'}]}");
    check_fails_in_limited_memory("info ../sent/models/a.gltf", "a.png" OUTSIDE);
}

TEST(the_files_of_a_shot_may_name_anything_in_its_folder) {
    write_text("../sent/models/a.jsonl", ONE_ENTITY_LOG "{'entity':'b','image':'../a.png'}\n");
    write_text("../sent/models/a.gltf", GLTF_START "'images':[{'uri':'../a.png'}]}");
    write_text("../sent/a.json", "{'replay':'models/a.jsonl','import':{'level':'models/a.gltf'}}");
    CHECK(run_retake("info ../sent/a.json --confine") == 0);
    check_fails_in_limited_memory("info ../sent/models/a.jsonl", OUTSIDE);
}

TEST(a_refused_shot_gets_a_command_that_allows_just_its_files) {
    write_text("../own/a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    write_text("../sent/a.json",
               "{'clips':[{'replay':'../own/a.jsonl'},{'replay':'../own/a.jsonl'}],"
               "'look':{'lut':'../own/a.cube'}}");
    check_refused("camera -q ../sent/a.json -o a.csv", 1, "a.cube" OUTSIDE ", and so is 1 more");
    CHECK(run_shell("./%s", strstr(read_text("stderr"), "retake allow ")) == 0);
    CHECK(run_retake("camera -q ../sent/a.json -o a.csv") == 0);
    char *own = realpath("../own", NULL);
    char *expected_list = rt_format("%s/a.cube\n%s/a.jsonl\n", own, own);
    CHECK(run_retake("allow ../own/a.cube") == 0 && run_retake("allow") == 0);
    assert_string_equal(read_text("stdout"), expected_list);
    check_refused("camera ../sent/a.json --confine -o a.csv", 1, OUTSIDE);
    CHECK(run_retake("allow --remove ../own/a.cube") == 0);
    check_refused("camera ../sent/a.json -o a.csv", 1, "a.cube" OUTSIDE ". If");
    check_refused("allow --remove ../own/a.cube", 1, "is not among");
    check_refused("allow absent", 1, "absent: No such file");
    free(own);
    free(expected_list);
}

TEST(a_replay_that_the_command_line_replaces_needs_no_permission) {
    write_text("a.jsonl", ONE_ENTITY_LOG);
    write_text("../sent/a.json", "{'replay':'../own/a.jsonl'}");
    check_fails_in_limited_memory("info ../sent/a.json", OUTSIDE);
    CHECK(run_retake("info ../sent/a.json a.jsonl --confine") == 0);
}

TEST(what_the_director_was_given_is_remembered_for_that_user) {
    write_text("../own/a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    static const char direct[] = "direct ../own/a.jsonl --set look.lut=../own/a.cube -o a.json";
    CHECK(run_retake("%s --confine", direct) == 0);
    check_refused("camera a.json -o a.csv", 1, OUTSIDE);
    write_text("b.json", "{'replay':'../own/a.jsonl'}");
    CHECK(run_retake("direct b.json --allow ../own -o a.json") == 0);
    check_refused("camera b.json -o a.csv", 1, OUTSIDE);
    CHECK(run_retake("%s --allow ../own", direct) == 0 &&
          run_retake("camera a.json -o a.csv") == 0);
    check_refused("XDG_CONFIG_HOME=/nonexistent camera a.json -o a.csv", 1, OUTSIDE);
    write_text("a.json", "{'presets':'../own/a.json'}");
    check_refused("camera ../own/a.jsonl a.json -o a.csv", 1, "own/a.json" OUTSIDE);
}

TEST(a_report_does_not_tell_where_a_file_is) {
    write_text("../own/a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    CHECK(run_shell(
              "$RETAKE review -q \"$PWD/../own/a.jsonl\" --vs \"look.lut=$PWD/../own/a.cube\" -o "
              "r.json") == 0);
    CHECK_CONTAINS(read_text("r.json"), "look.lut=a.cube");
    CHECK(!strstr(read_text("r.json"), "/own"));
}

// Checks that each setting of type SETTING_FILE is refused an outside path, and returns how many
// there are. `list_key` is the list whose items the table describes, or NULL.
static int check_file_keys(const Setting *table, const char *list_key) {
    int count = 0;
    for (const Setting *setting = table; setting->key; setting++) {
        if (setting->item_settings)
            count += check_file_keys(setting->item_settings, setting->key);
        if (setting->type != SETTING_FILE)
            continue;
        json_t *shot = json_object();
        char *path =
            list_key ? rt_format("%s.%s", list_key, setting->key) : rt_copy_text(setting->key);
        rt_json_set_path(shot, path, json_string("../own/secret"));
        if (file_references_check(shot, "../sent/a.json", &test_report))
            fail_msg("%s may name any file", path);
        json_decref(shot);
        free(path);
        count++;
    }
    return count;
}

TEST(every_setting_that_names_a_file_is_checked) {
    CHECK(check_file_keys(shot_settings, NULL) >= 5);
}

TEST(links_in_a_track_may_not_lead_out_of_the_game) {
    CHECK(run_shell("mkdir -p ../tracks/t && ln -s ../../own/secret ../tracks/t/scene.xml") == 0);
    write_text("../sent/a.replay", STK_REPLAY);
    check_fails_in_limited_memory("info ../sent/a.replay", "scene.xml" OUTSIDE);
    CHECK(run_shell("cd ../tracks/t && rm scene.xml && ln -s ../../own/a.png a.png && ln -s "
                    "../../own/secret a.spm") == 0);
    write_text("../tracks/t/scene.xml",
               "<scene><track model='a.spm'/><object type='billboard' texture='a.png'/></scene>");
    check_fails_in_limited_memory("info ../sent/a.replay",
                                  "the track has no mesh that can be read");
    CHECK_CONTAINS(read_text("all"), "a.spm" OUTSIDE);
    CHECK_CONTAINS(read_text("all"), "a.png" OUTSIDE);
}

TEST(a_dump_writes_only_beside_its_output) {
    RawTake take = raw_take_start();
    raw_take_define(&take, KIND_ASSET, "../../own/secret", NULL, NULL);
    raw_take_define(&take, KIND_ENTITY, "a", "model", "../../own/secret");
    take.asset = (ByteCursor){.data = (const uint8_t *)"planted", .remaining = strlen("planted")};
    raw_take_add_rows(&take, 2, 1);
    raw_take_write(&take, "../sent/a.take");
    CHECK(run_retake("dump ../sent/a.take -o a.jsonl") == 0);
    assert_string_equal(read_text("a.jsonl.files/secret.glb"), "planted");
    CHECK(symlink("../own", "../sent/b.jsonl.files") == 0);
    check_fails_in_limited_memory("dump ../sent/a.take -o ../sent/b.jsonl",
                                  "b.jsonl.files is a link to another folder");
    CHECK(count_files("../own") == 4 && !os_is_file("../sent/b.jsonl"));
    assert_string_equal(read_text("../own/secret"), "secret");
}

TEST(no_key_of_a_shot_may_name_an_outside_file_even_of_the_right_type) {
    static const struct {
        const char *json_before, *json_after; // the path
        const char *extension;
    } keys[] = {{"'replay':", "", "take"},
                {"'clips':[{'replay':['x',", "]}]", "csv"},
                {"'presets':['plain',", "]", "json"},
                {"'look':{'lut':", "}", "CUBE"},
                {"'clips':[{'camera':{'file':", "}}]", "chan"},
                {"'import':{'level':", "}", "glb"},
                {"'import':{'models':{'a':", "}}", "gltf"},
                {"'sound':{'music':", "}", "flac"},
                {"'sound':{'events':[{'file':", "}]}", "wav"},
                {"'sound':{'events':{'file':", "}}", "ogg"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        char *name = rt_format("../own/%zu.%s", i, keys[i].extension);
        write_text(name, "{}");
        write_text("../sent/a.json", "{%s'%s'%s}", keys[i].json_before, name, keys[i].json_after);
        check_fails_in_limited_memory("info ../sent/a.json", OUTSIDE);
        json_t *shot = json_file_load("../sent/a.json", &test_report);
        CHECK(shot && !file_references_check(shot, "../sent/a.json", &test_report));
        file_references_allow(shot);
        CHECK(file_references_check(shot, "../sent/a.json", &test_report));
        allowed_paths_clear_for_shot();
        json_decref(shot);
        free(name);
    }
    write_text("../sent/a.json", "{'sound':{'music':'https://example.invalid/a.mp3'}}");
    check_fails_in_limited_memory("info ../sent/a.json", "is a URL");
}

TEST(allowed_paths_limit_presets_but_not_the_command_line) {
    write_text("../sent/a.json", "{'presets':'models/a.json'}");
    write_text("../sent/models/a.json", "{'replay':'../../own/a.jsonl'}");
    check_refused("info ../sent/a.json", 1, "own/a.jsonl" OUTSIDE);
    write_text("../own/grade", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    CHECK(run_retake("RETAKE_CONFINE=1 camera ../own/a.jsonl --preset ../own/a.json --set "
                     "look.lut=../own/grade -o a.csv") == 0);
    CHECK(run_retake("RETAKE_CONFINE=1 direct ../own/a.jsonl -o a.json") == 0);
}

RUN_TESTS(WORK_CASE(a_log_may_name_only_allowed_paths),
          WORK_CASE(the_advice_to_allow_a_folder_can_be_pasted_into_a_shell),
          WORK_CASE(a_model_may_reach_as_far_as_the_replay_that_names_it),
          WORK_CASE(hidden_files_are_not_allowed_and_the_home_folder_is_never_advised),
          WORK_CASE(an_open_file_that_was_removed_is_refused),
          WORK_CASE(a_link_does_not_make_a_folder_part_of_a_game),
          WORK_CASE(the_files_of_a_shot_may_name_anything_in_its_folder),
          WORK_CASE(a_refused_shot_gets_a_command_that_allows_just_its_files),
          WORK_CASE(a_replay_that_the_command_line_replaces_needs_no_permission),
          WORK_CASE(what_the_director_was_given_is_remembered_for_that_user),
          WORK_CASE(a_report_does_not_tell_where_a_file_is),
          WORK_CASE(every_setting_that_names_a_file_is_checked),
          WORK_CASE(links_in_a_track_may_not_lead_out_of_the_game),
          WORK_CASE(a_dump_writes_only_beside_its_output),
          WORK_CASE(no_key_of_a_shot_may_name_an_outside_file_even_of_the_right_type),
          WORK_CASE(allowed_paths_limit_presets_but_not_the_command_line))
