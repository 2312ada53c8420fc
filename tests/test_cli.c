// The command line: its errors and exit statuses, and the commands that need no OpenGL.
#include "support.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/json.h"

typedef struct {
    const char *arguments;
    const char *message; // a part of the one line that is printed
} RefusedCommand;

// The entity's name holds an escape character, which must never reach a terminal.
static void write_replay(void) {
    write_text("a.jsonl", "{'retake_log':1,'seed':7}\n{'entity':'he\\u001bro','shape':'box'}\n"
                          "{'t':1,'camera':'game','pos':[0.1,2,9],'fov':45}\n{'t':1,'trauma':0.6}\n"
                          "{'t':2,'event':'hit'}\n{'t':3,'entity':'he\\u001bro'}\n");
}

TEST(bad_files_get_one_line_and_status_1) {
    write_replay();
    write_text("empty", "%s", "");
    write_text("picture.png", "\x89PNG\r\n\x1a\n");
    write_text("other.jsonl", "{'name':1}\n");
    write_text("header.jsonl", "{'retake_log':1}\n");
    write_text("future.jsonl", "{'retake_log':2}\n");
    write_text("cut.take", "\x89TAKE");
    CHECK(mkdir("folder.take", 0777) == 0 && symlink("loop", "loop") == 0);
    static const RefusedCommand cases[] = {
        {"info none", "none: No such file"},
        {"info empty", "empty: the file is empty"},
        {"dump folder.take", "folder.take: is a folder"},
#ifndef _WIN32
        {"info loop", "loop: Too many levels"},
#endif
        {"export picture.png -o x.mp4", "picture.png: not a replay"},
        {"import other.jsonl -o x.take", "starts with a header"},
        {"info header.jsonl", "holds no samples"},
        {"info future.jsonl", "needs a newer Retake"},
        {"info cut.take", "cut short"},
        {"export a.jsonl --shot none.json -o x.mp4", "none.json: No such file"},
        {"export a.jsonl --preset empty -o x.mp4", "the file is empty"},
        {"export a.jsonl -o none/x.mp4", "the folder none does not exist"},
        {"export a.jsonl -o none/%04d.png", "the folder none does not exist"},
        {"import a.jsonl -o folder.take", "is a folder"},
        {"export a.jsonl --encoder h999 -o x.mp4", "no video encoder \"h999\"; choose one"},
    };
    run_retake("--version"); // creates the files "stdout" and "stderr"
    const size_t file_count = count_files(".");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_refused(cases[i].arguments, 1, cases[i].message);
    CHECK(count_files(".") == file_count);
}

TEST(bad_options_get_one_line_and_status_2) {
    write_text("clips.json", "{'replay':'a.jsonl','clips':[{}]}");
    write_replay();
    static const RefusedCommand cases[] = {
        {"exprot", "the nearest is \"export\""},
        {"export a.jsonl", "no output given"},
        {"export -o x.mp4", "no replay given"},
        {"export a.jsonl -o", "missing argument"},
        {"export a.jsonl -o x.mp4 --shuter 9", "the nearest is --shutter"},
        {"info a.jsonl --blur max", "info has no option --blur"},
        {"export a.jsonl -o x.mp4 --size 640", "a size such as"},
        {"export a.jsonl -o x.mp4 --size 0x0", "a size such as"},
        {"export a.jsonl -o x.mp4 --size 1281x721", "use --size 1280x720, or"},
        {"export a.jsonl -o x.mp4 --fps 0", "a frame rate"},
        {"export a.jsonl -o x.mp4 --fps 30/0", "a frame rate"},
        {"export a.jsonl -o x.mp4 --blur lots", "off|fast|max|reference"},
        {"export a.jsonl -o x.mp4 --shutter 721", "from 0 to 720"},
        {"export a.jsonl -o x.mp4 --samples 2.5", "a whole number"},
        {"export a.jsonl -o x.mp4 --from 1:30", "as a plain number"},
        {"export a.jsonl -o x.mp4 --from nan", "no event \"nan\""},
        {"export a.jsonl -o x.mp4 --to 9", "runs from 1.000 s to 3.000 s"},
        {"export a.jsonl -o x.mp4 --frames 60", "frames are 0 to 59"},
        {"export a.jsonl -o x.mp4 --frames 5-2", "runs backwards"},
        {"export a.jsonl -o x.mp4 --frames 5-", "a number or a range"},
        {"export a.jsonl -o x.mp4 --set blur", "expected KEY=VALUE"},
        {"export a.jsonl -o x.mp4 --set shutter=9", "\"blur.shutter\""},
        {"export a.jsonl -o x.mp4 --preset drfat", "the nearest is \"draft\""},
        {"export a.jsonl -o x.mp4 --subject nobody", "no entity \"nobody\""},
        {"export a.jsonl -o x.avi", "must end in .mp4"},
        {"export a.jsonl -o x.png", "60 frames need a number"},
        {"camera a.jsonl -o x.txt", "must end in .csv"},
        {"dump a.jsonl -o ./a.jsonl", "is also an input"},
        {"import a.jsonl -o fox.glb", "must end in .take"},
        {"camera clips.json --to 99 -o x.csv", "--to: 99 s is outside"},
        {"camera clips.json --subject x -o x.csv", "--subject: the replay has no"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_refused(cases[i].arguments, 2, cases[i].message);
    CHECK(run_retake("%s", "") == 2 && run_retake("export --help") == 0);
    CHECK_CONTAINS(read_text("stdout"), "--no-camera-blur");
}

TEST(info_describes_the_replay) {
    write_replay();
    CHECK(run_retake("info a.jsonl --json") == 0);
    const char *text = read_text("stdout");
    const char *name = NULL;
    json_t *info = rt_json_parse(text, strlen(text), &test_report);
    double duration = 0;
    double hits = 0;
    CHECK(json_unpack(info, "{sF s[{ss}] s{sF}}", "duration", &duration, "entities", "name", &name,
                      "events", "hit", &hits) == 0);
    CHECK(duration == 2 && hits == 1);
    assert_string_equal(name, "he\x1bro");
    json_decref(info);
    CHECK(run_retake("info a.jsonl") == 0);
    CHECK_CONTAINS(read_text("stdout"), "  he?ro: 1 sample, shape box\n");
}

TEST(camera_writes_exact_rows_numbered_by_film_frame) {
    write_replay();
    write_text("folder.json", "{'retake_shot':1,'replay':'a.jsonl','output':{'fps':4}}");
    CHECK(run_retake("camera folder.json --frames 1 -o a.csv") == 0);
    assert_string_equal(read_text("a.csv"),
                        "frame,film_time,world_time,x,y,z,qx,qy,qz,qw,fov,trauma\n"
                        "1,0.25,1.25,0.1,2,9,-5.6929210843911235e-05,0.00044333757637514073,"
                        "-0.001403186780123148,0.9999989156382714,45,0.35\n");
}

TEST(info_folds_numbered_copies_of_a_name_into_one_line) {
    CHECK(run_retake("info %s/replays/rally.take", SOURCE_ROOT) == 0);
    CHECK_CONTAINS(read_text("stdout"), "model clod.glb; and 31 more of that name, numbered\n");
    CHECK_CONTAINS(read_text("stdout"), "  wing (2): 1 sample");
    CHECK(!strstr(read_text("stdout"), "clod (2)"));
}

RUN_TESTS(CASE(bad_files_get_one_line_and_status_1), CASE(bad_options_get_one_line_and_status_2),
          CASE(info_describes_the_replay), CASE(camera_writes_exact_rows_numbered_by_film_frame),
          CASE(info_folds_numbered_copies_of_a_name_into_one_line))
