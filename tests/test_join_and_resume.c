// Exports that are split, joined, stopped and resumed.
#include <signal.h>
#include <sys/wait.h>
#include <time.h>

#include "drawing.h"
#include "ffmpeg_tools.h"

#define FILM "s.json --size 64x64 --fps 29.97 "

static void write_film(void) {
    start_card_scene();
    add_card("'color':'#ff8020'", 3, 3, ZERO_VECTOR, (Vec3){9, 4});
    append_text("a.jsonl", "{'t':0.3,'event':'hit'}\n"
                           "{'t':0,'loop':'hiss','sound':'noise.wav','pos':[9,0,0],'pitch':1.3}\n"
                           "{'t':0.4,'sound':'noise.wav','pos':[-3,0,0]}\n");
    CHECK(run_shell(
              "ffmpeg -v error -y -f lavfi -i anoisesrc=d=3:a=0.3:r=44100:seed=1 noise.wav") == 0);
    write_text("s.json",
               "{'replay':'a.jsonl','speed':0.6,'look':{'grain':0.3},'clips':[{'to':0.35},"
               "{'from':0.35,'transition':{'type':'dissolve'}}],'sound':{'music':'"
               "noise.wav','offset':0.2,'events':[{'every':'hit','file':'noise.wav'}]}}");
}

static void export_parts(const char *options, const char *extension) {
    for (int part = 1; part <= 3; part++)
        CHECK(run_retake("export " FILM "%s --part %d/3 -o p%d%s", options, part, part,
                         extension) == 0);
}

TEST(joined_lossless_parts_are_the_single_export) {
    write_film();
    export_parts("--preset lossless", ".mkv");
    CHECK(run_retake("join p3.mkv p1.mkv p2.mkv -o joined.mkv") == 0);
    CHECK(run_retake("export " FILM "--preset lossless -o single.mkv") == 0 &&
          files_decode_identically("joined.mkv", "single.mkv"));
    CHECK(run_retake("export " FILM "--frames 20 -o 20.png") == 0);
    CHECK(run_shell("ffmpeg -v error -y -i joined.mkv -vf 'select=eq(n\\,20)' -frames:v 1 -pix_fmt "
                    "rgb24 from-video.png") == 0 &&
          files_decode_identically("20.png", "from-video.png"));
}

TEST(lossy_parts_keep_their_pictures_and_the_sound_has_no_seam) {
    static const struct {
        const char *options;
        const char *extension;
    } cases[] = {
        {"", ".mp4"}, {"--encoder hevc", ".mkv"}, {"", ".webm"}, {"--preset prores", ".mov"}};
    write_film();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *extension = cases[i].extension;
        char *joined = rt_format("joined%s", extension);
        export_parts(cases[i].options, extension);
        CHECK(run_retake("join -q p1%s p2%s p3%s -o %s", extension, extension, extension, joined) ==
              0);
        CHECK(run_retake("export -q " FILM "%s -o single%s", cases[i].options, extension) == 0);
        // The pictures must be those of the parts, and the sound that of the single export.
        CHECK(run_shell("for part in p1 p2 p3; do ffmpeg -v error -i $part%s -f rawvideo -; done "
                        ">pictures && ffmpeg -v error -i %s -f rawvideo - | cmp -s - pictures",
                        extension, joined) == 0);
        CHECK(run_shell("ffmpeg -v error -i single%s -f s16le - >sound && "
                        "ffmpeg -v error -i %s -f s16le - | cmp -s - sound",
                        extension, joined) == 0);
        CHECK_CONTAINS(
            ffprobe_entries(joined, "stream=avg_frame_rate,nb_read_frames -select_streams v"),
            "30000/1001,50");
        free(joined);
    }
}

TEST(join_refuses_missing_repeated_truncated_and_foreign_parts) {
    write_film();
    export_parts("", ".mkv");
    CHECK(run_retake("export " FILM "--set shake.seed=2 --part 2/3 -o other.mkv") == 0 &&
          run_retake("export " FILM "--frames 0 -o whole.mkv") == 0);
    CHECK(run_shell("head -c $(($(stat -c %%s p2.mkv) / 2)) p2.mkv >cut.mkv") == 0);
    check_refused("join p1.mkv p3.mkv -o x.mkv", 1,
                  "part 2/3 is missing: no file has frames 16 to 32");
    check_refused("join p1.mkv p2.mkv -o x.mkv", 1, "part 3/3 is missing");
    check_refused("join p1.mkv other.mkv p3.mkv -o x.mkv", 1, "other.mkv is from another shot");
    check_refused("join p1.mkv p1.mkv p2.mkv p3.mkv -o x.mkv", 1, "both have frame 0");
    check_refused("join p1.mkv cut.mkv p3.mkv -o x.mkv", 1, "export part 2/3 again");
    check_refused("join whole.mkv -o x.mkv", 1, "not exported with --part");
    check_refused("join p1.mkv p2.mkv p3.mkv -o p1.mkv", 2, "also an input");
    check_refused("export " FILM "--part 0/3 -o x.mkv", 2, "K from 1 to N");
    CHECK(!os_is_file("x.mkv"));
    CHECK(run_shell("mkdir moved && cp s.json a.jsonl noise.wav moved") == 0 &&
          run_retake("export moved/" FILM "--part 2/3 -o p2.mkv") == 0);
    CHECK(run_retake("join p1.mkv p2.mkv p3.mkv -o x.mkv") == 0);
    append_text("a.jsonl", "{'t':0.5,'trauma':1}\n");
    CHECK(run_retake("export " FILM "--part 2/3 -o p2.mkv") == 0);
    check_refused("join p1.mkv p2.mkv p3.mkv -o x.mkv", 1, "another shot");
}

// Sends a signal once 20 frames are done, and returns what program_wait does.
static int stop_part_way(const char *options, int signal_number) {
    pid_t process =
        program_start("export " FILM "--blur reference --samples 16 --progress json %s", options);
    while (!strstr(read_text("stdout"), "\"done\":20,") && waitpid(process, NULL, WNOHANG) == 0)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    CHECK(kill(process, signal_number) == 0);
    return program_wait(process);
}

// The same export that stop_part_way starts.
#define SLOW_EXPORT "export " FILM "--blur reference --samples 16 "

TEST(a_killed_export_is_resumed_to_the_same_film) {
    write_film();
    CHECK(run_shell("mkdir out") == 0 &&
          stop_part_way("--preset lossless --resume -o out/a.mkv", SIGKILL) == -SIGKILL &&
          !os_is_file("out/a.mkv"));
    CHECK(run_retake(SLOW_EXPORT "--preset lossless --resume -o out/a.mkv") == 0 &&
          count_files("out") == 1);
    CHECK_CONTAINS(read_text("stderr"), "resuming at frame");
    CHECK(run_retake(SLOW_EXPORT "--preset lossless -o single.mkv") == 0 &&
          files_decode_identically("out/a.mkv", "single.mkv"));
    CHECK(run_retake(SLOW_EXPORT "--preset lossless --resume -o out/a.mkv") == 0);
    CHECK_CONTAINS(read_text("stderr"), "drawn already");
    CHECK(run_shell("truncate -s 100000 out/a.mkv") == 0 &&
          run_retake(SLOW_EXPORT "--preset lossless --resume -o out/a.mkv") == 0 &&
          files_decode_identically("out/a.mkv", "single.mkv"));
}

TEST(pictures_are_resumed_only_if_they_are_of_the_same_shot) {
    write_film();
    CHECK(run_shell("mkdir frames") == 0 && stop_part_way("-o frames/%d.png", SIGKILL) == -SIGKILL);
    CHECK(run_retake(SLOW_EXPORT "--resume -o frames/%%d.png") == 0 && os_is_file("frames/49.png"));
    CHECK_CONTAINS(read_text("stderr"), "resuming at frame");
    CHECK(run_retake("export " FILM "--resume -o frames/%%d.png") == 0);
    CHECK_CONTAINS(read_text("stderr"), "drawing 50 frames");
    CHECK(run_retake("export " FILM "--frames 47 --blur off -o frames/%%d.png") == 0 &&
          run_retake("export " FILM "--resume -o frames/%%d.png") == 0);
    CHECK_CONTAINS(read_text("stderr"), "resuming at frame 47");
}

TEST(a_signal_a_closed_pipe_or_a_full_disk_is_reported_and_keeps_the_older_file) {
    write_film();
    CHECK(run_shell("mkdir kept && echo older >kept/a.mkv && cp kept/a.mkv kept/a.take && cp "
                    "kept/a.mkv kept/a.csv") == 0);
    CHECK(stop_part_way("-o kept/a.mkv", SIGTERM) == -SIGTERM);
    CHECK_CONTAINS(read_text("stderr"), "stopped by SIGTERM");
    CHECK(run_shell("\"$RETAKE\" " SLOW_EXPORT
                    "--progress json -o kept/a.mkv 2>stderr | head -1 >/dev/null") == 0);
    CHECK_CONTAINS(read_text("stderr"), "the pipe on standard output was closed");
    CHECK(run_shell(
              "\"$RETAKE\" dump \"$SOURCE/replays/rally.take\" 2>stderr | head -1 >/dev/null") ==
          0);
    CHECK_CONTAINS(read_text("stderr"), "the pipe on standard output was closed");
    static const char *const writers[] = {"export " FILM "--preset lossless -o kept/a.mkv",
                                          "import \"$SOURCE/replays/rally.take\" -o kept/a.take",
                                          "camera \"$SOURCE/replays/rally.take\" -o kept/a.csv"};
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        CHECK(
            run_shell(
                "ulimit -f 40; MESA_SHADER_CACHE_DISABLE=true \"$RETAKE\" %s 2>stderr; test $? = 1",
                writers[i]) == 0);
        CHECK_CONTAINS(read_text("stderr"), "File too large");
    }
    CHECK(run_shell("\"$RETAKE\" info a.jsonl >/dev/full 2>stderr; test $? = 1") == 0);
    CHECK_CONTAINS(read_text("stderr"), "No space left on device");
    CHECK(count_files("kept") == 3 && run_shell("test $(cat kept/* | grep -cx older) = 3") == 0);
}

// A recipe makes resumable parts, which differ from a single export unless they are lossless.
static void check_recipe(const char *command) {
    write_film();
    CHECK(run_shell("export PATH=\"$BUILD:$PATH\"; %s 3 'farm $1.mkv' " FILM
                    "--preset lossless >log 2>&1 || { cat log >&2; false; }",
                    command) == 0);
    CHECK(run_retake("export " FILM "--preset lossless -o single.mkv") == 0 &&
          files_decode_identically("farm $1.mkv", "single.mkv"));
    CHECK(run_shell("rm 'farm $1.mkv' && ! ls -A | grep -q farm") == 0);
}

TEST(the_recipe_for_gnu_parallel_makes_the_film) {
    check_recipe("\"$SOURCE/recipes/with-parallel\"");
}

TEST(the_recipe_for_slurm_makes_the_film) {
    if (!getenv("RETAKE_TEST_SLURM"))
        skip();
    check_recipe("\"$SOURCE/tools/in-slurm\" \"$SOURCE/recipes/with-slurm\"");
}

TEST(a_joined_webm_still_says_that_it_has_alpha) {
    write_film();
    CHECK(run_retake("export " FILM "--frames 0-3 --alpha --resume -o a.webm") == 0);
    CHECK_CONTAINS(ffprobe_entries("a.webm", "stream_tags=alpha_mode"), "1");
}

RUN_TESTS(CASE(joined_lossless_parts_are_the_single_export),
          CASE(lossy_parts_keep_their_pictures_and_the_sound_has_no_seam),
          CASE(join_refuses_missing_repeated_truncated_and_foreign_parts),
          CASE(a_killed_export_is_resumed_to_the_same_film),
          CASE(pictures_are_resumed_only_if_they_are_of_the_same_shot),
          CASE(a_signal_a_closed_pipe_or_a_full_disk_is_reported_and_keeps_the_older_file),
          CASE(the_recipe_for_gnu_parallel_makes_the_film),
          CASE(the_recipe_for_slurm_makes_the_film),
          CASE(a_joined_webm_still_says_that_it_has_alpha))
