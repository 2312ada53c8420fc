// Writing an output never destroys an input, a shot, a file's permissions or a link.
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "drawing.h"
#include "ffmpeg_tools.h"

#define SMALL "--size 32x18 --blur off --preset plain "
#define INPUT_ERROR " is also an input"

// Each case starts in a new folder, with a replay of one card that fills the frame and has the
// texture "0.png".
static int enter_new_folder(void **state) {
    CHECK(run_shell("rm -rf case && mkdir case") == 0 && chdir("case") == 0);
    reset_report(state);
    start_card_scene();
    add_card("'image':'0.png'", 60, 60, ZERO_VECTOR, (Vec3){1, 0, 0});
    write_test_png("0.png", 1, 1, "\xff\0\0\xff");
    return 0;
}

static int leave_folder(void **state) {
    (void)state;
    return chdir("..");
}

#define CASE_IN_NEW_FOLDER(name)                                                                   \
    cmocka_unit_test_setup_teardown(name, enter_new_folder, leave_folder)

static mode_t mode_of(const char *path) {
    struct stat status;
    CHECK(lstat(path, &status) == 0);
    return status.st_mode;
}

TEST(no_output_replaces_a_file_that_the_job_read_under_any_name) {
    CHECK(run_retake("export a.jsonl --fps 2 -o level.glb") == 0);
    write_text("b.jsonl", "{'retake_log':1,'level':'level.glb'}\n{'entity':'a','image':'0.png'}\n"
                          "{'t':0,'entity':'a'}\n{'t':1,'entity':'a','pos':[1,0,0]}\n");
    write_text("m.json", "{'import':{'ground':'sea'}}");
    write_text("limits.csv", "findings=99\n");
    CHECK(run_shell("ffmpeg -v error -f lavfi -i sine=d=1 music.mkv && ln -s level.glb soft.glb && "
                    "ln level.glb hard.glb && ln 0.png hard.take && ln 0.png hard.jsonl && "
                    "cksum *.* >sums") == 0);
    static const char *const refused[] = {"export b.jsonl -o level.glb",
                                          "export b.jsonl -o soft.glb",
                                          "export b.jsonl -o ../case/hard.glb",
                                          "camera b.jsonl -o level.glb",
                                          "export b.jsonl --frames 0 -o 0.png",
                                          "export b.jsonl --sheet 0.png",
                                          "export b.jsonl --frames 0 --depth 0.png",
                                          "export b.jsonl --music music.mkv --resume -o music.mkv",
                                          "dump b.jsonl -o hard.jsonl",
                                          "review b.jsonl --limit limits.csv -o limits.csv",
                                          "info b.jsonl --mapping m.json --save-mapping m.json"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        CHECK(run_retake("%s", refused[i]) == 2);
        CHECK_CONTAINS(read_text("stderr"), INPUT_ERROR);
    }
    // These two commands notice later, but still before they write anything.
    check_refused("import b.jsonl -o hard.take", 1, "hard.take" INPUT_ERROR);
    check_refused("export -q b.jsonl " SMALL "-o %d.png", 1, "0.png" INPUT_ERROR);
    CHECK(run_shell("cksum *.* | cmp - sums") == 0);
}

TEST(a_dump_does_not_replace_the_models_of_the_log_that_it_reads) {
    CHECK(run_retake("dump a.jsonl -o b.jsonl") == 0);
    CHECK(run_shell("mv b.jsonl c.jsonl") == 0);
    check_refused("dump c.jsonl -o b.jsonl", 1, "b.jsonl.files/0.png" INPUT_ERROR);
    CHECK(run_shell("echo mine >notes && ln -sf ../notes b.jsonl.files/0.png") == 0);
    CHECK(run_retake("dump a.jsonl -o b.jsonl") == 0);
    assert_string_equal(read_text("notes"), "mine\n");
}

TEST(a_replaced_shot_gets_one_backup) {
    static const char first[] = "{\"retake_shot\":1,\"speed\":0.5}";
    static const char second[] = "{\"speed\":2}";
    write_text("s.json", "%s", first);
    CHECK(chmod("s.json", 0600) == 0 && run_retake("direct a.jsonl -o s.json") == 0);
    CHECK_CONTAINS(read_text("stderr"), "kept as s.json.1.bak");
    assert_string_equal(read_text("s.json.1.bak"), first);
    CHECK((mode_of("s.json.1.bak") & 0777) == 0600);
    CHECK(run_retake("direct a.jsonl -o s.json") == 0 && !os_is_file("s.json.2.bak"));
    write_text("s.json", "%s", second);
    CHECK(run_retake("review a.jsonl -o s.json") == 0);
    // A review that is replaced gets no backup, since nobody wrote it by hand.
    CHECK(run_retake("review a.jsonl --fps 10 --to 0.5 -o s.json") == 0);
    write_text("s.json", "%s", first);
    CHECK(run_retake("info a.jsonl --save-mapping s.json") == 0 && !os_is_file("s.json.3.bak"));
    assert_string_equal(read_text("s.json.1.bak"), first);
    assert_string_equal(read_text("s.json.2.bak"), second);
}

TEST(a_read_only_file_is_respected) {
    static const struct {
        const char *arguments;
        const char *read_only_path;
    } cases[] = {{"direct a.jsonl -o x.json", "x.json"},
                 {"import a.jsonl -o x.take", "x.take"},
                 {"export a.jsonl " SMALL "-o x.mp4", "x.mp4"},
                 {"export a.jsonl " SMALL "-o x%02d.png", "x07.png"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text(cases[i].read_only_path, "mine");
        CHECK(chmod(cases[i].read_only_path, 0444) == 0);
        check_refused(cases[i].arguments, 1, " is read-only");
        assert_string_equal(read_text(cases[i].read_only_path), "mine");
    }
    CHECK(!os_is_file("x00.png"));
}

TEST(a_replaced_file_keeps_its_mode_and_its_links) {
    CHECK(run_shell("mkdir far && echo old >far/real.mp4 && chmod 640 far/real.mp4 && "
                    "ln -s far/real.mp4 soft.mp4 && ln -s far/new.csv dangling.csv && "
                    "seq 99999 >one.csv && ln one.csv two.csv") == 0);
    CHECK(run_retake("export a.jsonl " SMALL "--to 0.1 -o soft.mp4") == 0);
    CHECK(S_ISLNK(mode_of("soft.mp4")) && (mode_of("far/real.mp4") & 0777) == 0640);
    CHECK_CONTAINS(ffprobe_entries("far/real.mp4", "stream=nb_read_frames"), "3");
    CHECK(run_retake("camera a.jsonl -o dangling.csv") == 0 && S_ISLNK(mode_of("dangling.csv")));
    CHECK(run_retake("camera a.jsonl -o one.csv") == 0 && os_is_same_file("one.csv", "two.csv"));
    CHECK(run_shell("cmp two.csv far/new.csv && ! ls -A . far | grep -q part$") == 0);
}

TEST(each_picture_of_a_sequence_gets_a_file_of_its_own) {
    CHECK(run_shell("echo mine >photo.png && echo old >f0.png && ln f0.png f1.png && "
                    "ln f0.png snapshot.png && ln -s photo.png f2.png") == 0);
    CHECK(run_retake("export a.jsonl " SMALL "--frames 0-2 -o f%%d.png") == 0);
    CHECK(!os_is_same_file("f0.png", "f1.png") && S_ISREG(mode_of("f2.png")));
    assert_string_equal(read_text("photo.png"), "mine\n");
    assert_string_equal(read_text("snapshot.png"), "old\n");
    check_refused("export -q a.jsonl --frames 8-11 -o g%d.png --depth ./g%02d.png", 2,
                  "two outputs");
    check_refused("export -q a.jsonl -o g%d.png --sheet g3.png", 2, "two outputs");
}

TEST(resuming_and_joining_notice_a_changed_texture) {
    CHECK(run_retake("export a.jsonl " SMALL "--to 0.1 --preset lossless --resume -o r.mkv") == 0);
    CHECK(run_retake("export a.jsonl " SMALL "--to 0.1 --resume -o r%%d.png") == 0);
    CHECK(run_retake("export a.jsonl " SMALL "--to 0.1 --part 1/2 -o 1.mkv") == 0);
    write_test_png("0.png", 1, 1, "\0\0\xff\xff");
    CHECK(run_retake("export a.jsonl " SMALL "--to 0.1 --preset lossless --resume -o r.mkv") == 0);
    CHECK(run_retake("export a.jsonl " SMALL "--to 0.1 --resume -o r%%d.png") == 0);
    CHECK(run_shell("ffmpeg -v error -i r.mkv -frames:v 1 -pix_fmt rgb24 video.png") == 0);
    static const char *const pictures[] = {"video.png", "r0.png"};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        Image picture = load_image_file(pictures[i]);
        CHECK_PIXEL(&picture, 16, 9, 0, 0, 255, 2);
        image_free(&picture);
    }
    CHECK(run_retake("export a.jsonl " SMALL "--to 0.1 --part 2/2 -o 2.mkv") == 0);
    check_refused("join 1.mkv 2.mkv -o j.mkv", 1, "is from another shot");
    // The same files in another folder make the same film.
    CHECK(run_shell("mkdir far && mv a.jsonl 0.png far") == 0);
    CHECK(run_retake("export far/a.jsonl " SMALL "--to 0.1 --part 1/2 -o 1.mkv") == 0);
    CHECK(run_retake("join 1.mkv 2.mkv -o j.mkv") == 0);
}

// Waits until a shell command succeeds.
static void wait_for(const char *command) {
    for (int tries = 0; run_shell("%s", command) != 0; tries++) {
        CHECK(tries < 3000);
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
}

TEST(an_export_removes_the_files_of_a_killed_export_but_not_of_a_running_one) {
    const pid_t plain = program_start("export a.jsonl " SMALL "--speed 0.0001 -o killed.mp4");
    const pid_t resumable =
        program_start("export a.jsonl " SMALL "--speed 0.0001 --resume -o film.mp4");
    wait_for("ls .retake-*-killed.mp4.part .film.mp4.*.pieces/1.mp4 >/dev/null 2>&1");
    const int status = run_retake("export a.jsonl " SMALL "--to 0.1 -o other.mp4");
    kill(plain, SIGKILL);
    kill(resumable, SIGKILL);
    CHECK(program_wait(plain) == -SIGKILL && program_wait(resumable) == -SIGKILL && status == 0);
    CHECK(run_shell("ls .retake-*-killed.mp4.part >/dev/null") == 0);
    // Exporting only a few frames under the same name must not discard hours of resumable work.
    CHECK(run_retake("export a.jsonl " SMALL "--frames 0 -o film.mp4") == 0);
    CHECK(run_shell("ls -d .film.mp4.*.pieces >/dev/null && ! ls -A | grep -q part$") == 0);
    CHECK(run_retake("export a.jsonl " SMALL "--to 0.1 -o film.mp4") == 0);
    CHECK(run_shell("! ls -A | grep -q '^[.]'") == 0);
}

TEST(a_percent_sign_that_begins_a_word_is_no_frame_number) {
    CHECK(run_retake("export a.jsonl " SMALL "--frames 0 -o 50%%done.png") == 0);
    CHECK(run_retake("export a.jsonl " SMALL "--frames 0 -o my%%20dog.png") == 0);
    CHECK(run_retake("export a.jsonl " SMALL "--frames 7 -o 50%%done-%%d.png") == 0);
    CHECK(run_retake("export a.jsonl " SMALL "--frames 7 -o %%03dleft.png") == 0);
    CHECK(os_is_file("50%done.png") && os_is_file("my%20dog.png") && os_is_file("50%done-7.png") &&
          os_is_file("007left.png"));
    check_refused("export a.jsonl " SMALL "-o 50%done.png", 2, "need a number in the name");
}

TEST(frames_left_from_a_longer_film_get_a_warning) {
    write_text("f12.png", "not of this pattern");
    CHECK(run_retake("export -q a.jsonl " SMALL "--to 0.2 -o f%%04d.png") == 0);
    CHECK(run_retake("export -q a.jsonl " SMALL "--to 0.2 --frames 1 -o f%%04d.png") == 0);
    assert_string_equal(read_text("stderr"), "");
    CHECK(run_retake("export -q a.jsonl " SMALL "--to 0.1 -o f%%04d.png") == 0);
    CHECK_CONTAINS(read_text("stderr"), "warning: f%04d.png: frames 3 to 5 are left from an older");
    CHECK(os_is_file("f0005.png"));
}

RUN_TESTS(
    CASE_IN_NEW_FOLDER(no_output_replaces_a_file_that_the_job_read_under_any_name),
    CASE_IN_NEW_FOLDER(a_dump_does_not_replace_the_models_of_the_log_that_it_reads),
    CASE_IN_NEW_FOLDER(a_replaced_shot_gets_one_backup),
    CASE_IN_NEW_FOLDER(a_read_only_file_is_respected),
    CASE_IN_NEW_FOLDER(a_replaced_file_keeps_its_mode_and_its_links),
    CASE_IN_NEW_FOLDER(each_picture_of_a_sequence_gets_a_file_of_its_own),
    CASE_IN_NEW_FOLDER(resuming_and_joining_notice_a_changed_texture),
    CASE_IN_NEW_FOLDER(an_export_removes_the_files_of_a_killed_export_but_not_of_a_running_one),
    CASE_IN_NEW_FOLDER(a_percent_sign_that_begins_a_word_is_no_frame_number),
    CASE_IN_NEW_FOLDER(frames_left_from_a_longer_film_get_a_warning))
