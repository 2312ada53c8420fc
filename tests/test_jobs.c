// Exports that draw several frames at once, in worker processes.
#include <signal.h>
#include <sys/wait.h>

#include "drawing.h"
#include "os/clock.h"
#include "worker/job_plan.h"

#define TINY "--size 48x28 --preset plain "
#define NOT_UTF8_FOLDER "caf\xe9"

static void write_cards(void) {
    start_card_scene();
    add_card("'color':'#ff8020'", 3, 3, ZERO_VECTOR, (Vec3){19, 4});
    add_card("'color':'#2080ff'", 2, 5, (Vec3){2, 1, -1}, (Vec3){-30, 0});
}

// Runs an export with each number of jobs, into the folder "out". Every run must write the same
// files, and print the same but for its times and its number of jobs.
static void check_same_for_jobs(const char *job_counts, const char *arguments) {
    const int status = run_shell(
        "rm -rf first; for jobs in %s; do rm -rf out; mkdir out; "
        "$RETAKE export %s --jobs $jobs 2>log || { cat log >&2; exit 1; }; "
        "grep -q \"in $jobs job\" log || exit 1; "
        "LC_ALL=C sed -E '/ of [0-9]+/d; s/in [0-9]+ jobs?//; s/ in [0-9.]+ s,//' log >out/log; "
        "if [ -d first ]; then diff -r first out >&2 || exit 1; else mv out first; fi; done",
        job_counts, arguments);
    if (status != 0)
        fail_msg("the jobs %s do not agree on: %s", job_counts, arguments);
    CHECK(count_files("out") > 1);
}

TEST(pictures_are_the_same_for_any_number_of_jobs) {
    write_cards();
    // With five jobs, two threads encode the pictures.
    check_same_for_jobs("1 2 5", "a.jsonl " TINY "--frames 8-24 -o out/%d.png");
    CHECK(count_files("out") == 17 + 1);
    CHECK_CONTAINS(read_text("out/log"), "sub-frames a frame");
    CHECK(run_shell("cmp -s out/14.png out/15.png") != 0);
}

TEST(every_kind_of_output_is_the_same_with_workers) {
    static const char *const cases[] = {
        "--frames 10-13 --alpha --bits 16 -o out/%d.png --depth out/d%d.exr",
        "--frames 10-13 --alpha -o out/%d.exr --depth out/d%d.png",
        "--frames 10-13 --vs blur.shutter=20 -o out/a.mp4",
        "--frames 2-19 --part 2/2 --resume -o out/a.mkv",
    };
    write_cards();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *arguments = rt_format("a.jsonl " TINY "%s", cases[i]);
        check_same_for_jobs("1 2", arguments);
        free(arguments);
    }
}

TEST(a_directed_film_is_the_same_with_workers) {
    check_same_for_jobs("1 2", "\"$SOURCE/replays/arena.take\" --auto --length 4 --fps 2 "
                               "--size 48x28 --blur fast -o out/a.mkv");
}

static void write_inverting_lut(const char *path) {
    write_text(path, "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n");
}

TEST(workers_find_the_files_of_a_confined_shot_whose_folder_is_not_utf8) {
    write_cards();
    CHECK(run_shell("mkdir " NOT_UTF8_FOLDER " luts && cp a.jsonl " NOT_UTF8_FOLDER "/b.jsonl && "
                    "sed s/ff8020/20ff20/ a.jsonl >" NOT_UTF8_FOLDER "/c.jsonl") == 0);
    write_inverting_lut("luts/a.cube");
    write_text(NOT_UTF8_FOLDER "/s.json",
               "{'replay':'b.jsonl','look':{'lut':'../luts/a.cube'},'output':{'letterbox':2.4},"
               "'clips':[{'from':0.4,'to':0.5},{'replay':'c.jsonl','from':0.4,'to':0.5}]}");
    check_same_for_jobs("1 2", NOT_UTF8_FOLDER "/s.json --size 48x28 --confine --allow luts "
                                               "--set clips.1.look.exposure=1 -o out/%d.png");
    check_refused("export " NOT_UTF8_FOLDER "/s.json --confine --jobs 2 -o a.mp4", 1,
                  "outside the folders");
}

TEST(workers_find_files_that_come_as_standard_input_or_another_descriptor) {
    write_cards();
    write_inverting_lut("a.cube");
    CHECK(run_retake("import a.jsonl -o a.take") == 0);
    check_same_for_jobs("1 2", "/dev/stdin " TINY "--frames 10-12 -o out/%d.png <a.jsonl");
    check_same_for_jobs("1 2", "/dev/stdin " TINY "--frames 10-12 --set look.lut=/dev/fd/7 "
                               "-o out/%d.png <a.take 7<a.cube");
    Image picture = load_image_file("out/10.png");
    CHECK_PIXEL(&picture, 0, 0, 255, 255, 255, 2);
    image_free(&picture);
}

TEST(a_take_that_has_grown_is_opened_as_it_was) {
    CHECK(run_shell("cp \"$SOURCE/replays/rally.take\" whole.take && "
                    "head -c $(($(stat -c %%s whole.take) * 9 / 10)) whole.take >early.take") == 0);
    Take *early = open_replay("early.take");
    Take *whole = open_replay("whole.take");
    Take *prefix = rt_take_adopt_stream_prefix(io_open_input("whole.take", &test_report),
                                               rt_take_size(early), "a", &test_report);
    CHECK(prefix && rt_take_end(prefix) == rt_take_end(early));
    CHECK(rt_take_end(early) < rt_take_end(whole));
    rt_take_destroy(prefix);
    rt_take_destroy(whole);
    rt_take_destroy(early);
}

TEST(overlays_are_the_same_and_their_warning_is_printed_once) {
    write_cards();
    check_same_for_jobs("1 3", "a.jsonl --size 96x54 --blur off --frames 10-15 --set "
                               "overlays.timecode=film --set overlays.font=Absent -o out/%d.png");
    CHECK(run_shell("test $(grep -c 'warning: the font' out/log) = 1") == 0);
}

TEST(progress_counts_every_frame_in_order) {
    write_cards();
    CHECK(run_retake("export a.jsonl " TINY "--frames 3-9 --jobs 3 --progress json -o a.mp4") == 0);
    CHECK(run_shell("test \"$(grep -o 'done\":[0-9]*' stdout | tr -dc 0-9)\" = 01234567") == 0);
}

TEST(the_number_of_jobs_is_checked_and_is_no_more_than_the_frames) {
    static const char *const bad_values[] = {"0", "-1", "257", "1.5", "2x", "many"};
    write_cards();
    for (size_t i = 0; i < COUNT_OF(bad_values); i++) {
        char *arguments = rt_format("export a.jsonl --jobs=%s -o a.mp4", bad_values[i]);
        check_refused(arguments, 2, "--jobs: expected a whole number from 1 to 256");
        free(arguments);
    }
    CHECK(run_retake("export a.jsonl " TINY "--frames 3 --jobs 8 -o a.png") == 0);
    CHECK_CONTAINS(read_text("stderr"), "in 1 job\n");
    CHECK(run_retake("export a.jsonl " TINY "--frames 3-5 --jobs 8 --dry-run --progress json") ==
          0);
    CHECK_CONTAINS(read_text("stdout"), "\"jobs\":3,");
}

// ---- Stopping

// Starts an export that would take hours, with "temporary" as its temporary folder, and waits until
// it has done a few frames. The file "workers" then lists its two workers, and "shared" the names
// of its shared memory.
static pid_t start_long_export(const char *environment) {
    write_cards();
    CHECK(run_shell("rm -rf out temporary stdout; mkdir out temporary; touch stdout") == 0);
    const pid_t process =
        program_start("TMPDIR=temporary %s export a.jsonl " TINY "--speed 0.00001 "
                      "--jobs 2 --progress json -o out/a.mp4",
                      environment);
    while (!strstr(read_text("stdout"), "\"done\":9,")) {
        CHECK(waitpid(process, NULL, WNOHANG) == 0);
        os_sleep(0.01);
    }
    CHECK(run_shell("cat /proc/%d/task/%d/children >workers && test $(wc -w <workers) = 2 && "
                    "grep -o '/[^ ]*retake-shared-[^ ]*' /proc/%d/maps >shared",
                    process, process, process) == 0);
    return process;
}

static bool have_workers_ended(void) {
    return run_shell("for worker in $(cat workers); do "
                     "grep -qs '^State:.[^Z]' /proc/$worker/status && exit 1; done; true") == 0;
}

static void check_nothing_is_left(void) {
    CHECK(have_workers_ended() && count_files("out") == 0 && count_files("temporary") == 0);
    CHECK(run_shell("for name in $(cat shared); do test ! -e $name || exit 1; done") == 0);
}

static pid_t first_worker(void) {
    return (pid_t)strtol(read_text("workers"), NULL, 10);
}

TEST(a_worker_that_is_killed_or_crashes_is_an_error_that_names_its_frame) {
    static const struct {
        int signal_number;
        const char *cause;
    } cases[] = {{SIGKILL, "was killed, as happens when memory runs out"},
                 {SIGABRT, "has crashed"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const pid_t process = start_long_export("");
        CHECK(kill(first_worker(), cases[i].signal_number) == 0 && program_wait(process) == 1);
        CHECK_CONTAINS(read_text("stderr"), cases[i].cause);
        CHECK(run_shell("grep -q '^retake: cannot draw frame [0-9]*: .*; try a smaller --jobs than "
                        "2$' stderr") == 0);
        check_nothing_is_left();
    }
}

TEST(an_interrupt_ends_even_a_worker_that_is_stuck) {
    static const int signal_numbers[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(signal_numbers); i++) {
        const pid_t process = start_long_export("");
        CHECK(kill(first_worker(), SIGSTOP) == 0 && kill(process, signal_numbers[i]) == 0);
        CHECK(program_wait(process) == -signal_numbers[i]);
        CHECK_CONTAINS(read_text("stderr"), "interrupted: stopped by");
        check_nothing_is_left();
    }
}

TEST(workers_end_when_their_parent_is_killed) {
    const pid_t process = start_long_export("");
    CHECK(kill(process, SIGKILL) == 0 && program_wait(process) == -SIGKILL);
    for (int tries = 0; !have_workers_ended(); tries++) {
        CHECK(tries < 3000);
        os_sleep(0.01);
    }
    CHECK(count_files("temporary") == 0);
}

TEST(workers_keep_the_users_number_of_threads_and_outlast_a_hangup) {
    const pid_t process = start_long_export("LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=5");
    const pid_t worker = first_worker();
    // Both workers have drawn, since frames are finished in order.
    const bool has_five_threads =
        run_shell("test $(cat /proc/%d/task/*/comm | grep -c llvmpipe-) = 5", worker) == 0;
    const bool ignores_hangup_and_interrupt =
        run_shell("grep -q '^SigIgn:.*[37bf]$' /proc/%d/status", worker) == 0;
    CHECK(kill(process, SIGTERM) == 0 && program_wait(process) == -SIGTERM);
    CHECK(has_five_threads && ignores_hangup_and_interrupt);
}

// ---- The default

static const uint64_t GIGABYTE = 1000000000;

// A long film in software, on eight cores with memory to spare.
static JobPlanInput roomy_input(void) {
    return (JobPlanInput){.is_software = true,
                          .frame_count = 1000,
                          .size = {640, 360},
                          .worker_bytes = (double)GIGABYTE,
                          .resources = {.core_count = 8, .free_memory_bytes = 64 * GIGABYTE}};
}

static void check_plan(JobPlanInput input, int count, int thread_count, bool is_limited) {
    const JobPlan plan = job_plan_choose(&input);
    assert_int_equal(plan.count, count);
    assert_int_equal(plan.software_thread_count, thread_count);
    assert_int_equal(plan.is_limited_by_memory, is_limited);
}

TEST(the_default_fills_the_cores_within_the_memory_and_the_frames) {
    JobPlanInput input = roomy_input();
    check_plan(input, 8, 1, false);
    input.resources.free_memory_bytes = 4 * GIGABYTE;
    check_plan(input, 3, 3, true);
    input.resources.free_memory_bytes = 0;
    check_plan(input, 1, 8, true);
    input.requested_count = 20;
    check_plan(input, 20, 1, false);

    input = roomy_input();
    input.frame_count = 8;
    check_plan(input, 4, 2, false);
    input.size = (ImageSize){64, 36};
    check_plan(input, 1, 8, false);

    input = roomy_input();
    input.is_software = false;
    check_plan(input, 1, 8, false);
}

TEST(the_limits_of_a_control_group_and_of_those_above_it_count) {
    CHECK(run_shell("mkdir -p root/proc/self root/sys/fs/cgroup/a/b root/sys/fs/cgroup/memory "
                    "root/sys/fs/cgroup/cpu,cpuacct") == 0);
    CHECK(os_resources_under("root").free_memory_bytes == UINT64_MAX);
    const int core_count = os_resources_under("root").core_count;
    write_text("root/proc/meminfo", "MemTotal: 16 kB\nMemFree: 1 kB\nMemAvailable:   8 kB\n");
    write_text("root/proc/self/cgroup", "0::/a/b\n");
    write_text("root/sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
    write_text("root/sys/fs/cgroup/a/b/memory.max", "max\n");
    OsResources resources = os_resources_under("root");
    CHECK(resources.core_count == core_count && resources.free_memory_bytes == 8192 &&
          resources.total_memory_bytes == 16384);

    write_text("root/sys/fs/cgroup/a/cpu.max", "50000 100000\n");
    write_text("root/sys/fs/cgroup/a/memory.max", "5000\n");
    write_text("root/sys/fs/cgroup/a/memory.current", "3000\n");
    write_text("root/sys/fs/cgroup/a/memory.stat", "anon 1\nactive_file 7\ninactive_file 500\n");
    resources = os_resources_under("root");
    CHECK(resources.core_count == 1 && resources.free_memory_bytes == 2500 &&
          resources.total_memory_bytes == 5000);

    // In version 1, as a container sees it: its own group is at the top.
    write_text("root/proc/self/cgroup", "4:memory:/docker/1\n2:cpu,cpuacct:/docker/1\n");
    write_text("root/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    write_text("root/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    write_text("root/sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
    write_text("root/sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
    resources = os_resources_under("root");
    CHECK(resources.core_count == core_count && resources.free_memory_bytes == 3000);
    write_text("root/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    CHECK(os_resources_under("root").core_count == 1);
}

TEST(an_export_that_is_bound_to_one_core_starts_no_worker) {
    write_cards();
    CHECK(run_shell("core=$(taskset -cp $$ | grep -o '[0-9]*$') && LIBGL_ALWAYS_SOFTWARE=1 taskset "
                    "-c $core $RETAKE export a.jsonl " TINY "--speed 0.01 --dry-run >stdout") == 0);
    CHECK_CONTAINS(read_text("stdout"), "in 1 job\n");
    CHECK(run_retake("LIBGL_ALWAYS_SOFTWARE=1 export a.jsonl " TINY "--speed 0.01 --dry-run") == 0);
    CHECK((strstr(read_text("stdout"), " jobs\n") != NULL) == (os_resources().core_count > 1));
}

RUN_TESTS(CASE(pictures_are_the_same_for_any_number_of_jobs),
          CASE(every_kind_of_output_is_the_same_with_workers),
          CASE(a_directed_film_is_the_same_with_workers),
          CASE(workers_find_the_files_of_a_confined_shot_whose_folder_is_not_utf8),
          CASE(workers_find_files_that_come_as_standard_input_or_another_descriptor),
          CASE(a_take_that_has_grown_is_opened_as_it_was),
          CASE(overlays_are_the_same_and_their_warning_is_printed_once),
          CASE(progress_counts_every_frame_in_order),
          CASE(the_number_of_jobs_is_checked_and_is_no_more_than_the_frames),
          CASE(a_worker_that_is_killed_or_crashes_is_an_error_that_names_its_frame),
          CASE(an_interrupt_ends_even_a_worker_that_is_stuck),
          CASE(workers_end_when_their_parent_is_killed),
          CASE(workers_keep_the_users_number_of_threads_and_outlast_a_hangup),
          CASE(the_default_fills_the_cores_within_the_memory_and_the_frames),
          CASE(the_limits_of_a_control_group_and_of_those_above_it_count),
          CASE(an_export_that_is_bound_to_one_core_starts_no_worker))
