// What the test programs share: checks, a scratch folder for each program, and ways to open
// replays and shots and to run Retake.
//
// A function here that returns no status fails the test if it cannot do its job.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/types.h>

#include <cmocka.h>

#include "camera/prepared_shot.h"
#include "io/output.h"
#include "io/read.h"
#include "model/image.h"

#ifdef _WIN32
#include "wine/posix_windows.h"
#define TEMPORARY_FOLDER_VARIABLE "WINETEMP" // Wine passes it on as TEMP
#define COLON_IN_NAME ""                     // Windows allows none
#else
#define TEMPORARY_FOLDER_VARIABLE "TMPDIR"
#define COLON_IN_NAME ":"
#endif

// ---- Checks

// Unlike cmocka's assert_true, this shows static analysis that a failure leaves the test.
#define CHECK(condition) ((condition) ? (void)0 : check_failed(#condition, __LINE__))
#define CHECK_NEAR(value, expected, margin) check_near(value, expected, margin, #value, __LINE__)
#define CHECK_VEC(value, x, y, z, margin)                                                          \
    CHECK_NEAR(vec_distance(value, (Vec3){x, y, z}), 0, margin)
#define CHECK_CONTAINS(text, part) check_contains(text, part, __LINE__)
// Compares text from a function that returns memory for free(), and frees it.
#define CHECK_OWNED_TEXT(call, expected)                                                           \
    do {                                                                                           \
        char *owned_text = (call);                                                                 \
        CHECK(owned_text);                                                                         \
        assert_string_equal(owned_text, expected);                                                 \
        free(owned_text);                                                                          \
    } while (0)
_Noreturn void check_failed(const char *expression, int line);
void check_near(double value, double expected, double margin, const char *expression, int line);
void check_contains(const char *text, const char *part, int line);

// ---- Test programs

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(name) cmocka_unit_test_setup(name, reset_report)
// Defines main. The program's argument chooses its cases by name, with * and ? as wildcards.
#define RUN_TESTS(...)                                                                             \
    int main(int argument_count, char **arguments) {                                               \
        cmocka_set_test_filter(argument_count > 1 ? arguments[1] : NULL);                          \
        struct CMUnitTest tests[] = {__VA_ARGS__};                                                 \
        prepare_cases(tests, COUNT_OF(tests));                                                     \
        return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);         \
    }
// Under Wine, makes the cases that wine/skips.txt lists skip.
void prepare_cases(struct CMUnitTest *cases, size_t count);
int enter_scratch_folder(void **state);
int remove_scratch_folder(void **state);
int reset_report(void **state);

extern Report test_report;   // for every call that takes a report
extern char test_warnings[]; // the warnings that test_report has had in this case, one on each line

// ---- Files

// These two write each ' as ", which keeps JSON and XML readable in C strings.
void write_text(const char *path, const char *format, ...) PRINTF_LIKE(2);
void append_text(const char *path, const char *format, ...) PRINTF_LIKE(2);
const char *read_text(const char *path); // valid until the next call
size_t count_files(const char *folder);  // and folders and links too
bool remove_tree(const char *folder);

// These give the path of a file in the shared test data, or in a game's data. They skip the test if
// the file is absent. The path is valid until the next call of any of them.
const char *shared_file(const char *name);
const char *stk_file(const char *name);
const char *openarena_file(const char *name);

// ---- Replays and shots

Take *open_replay(const char *path);
// Opens a log that has the header {"retake_log":1} and then `lines`, written as by write_text.
Take *open_log(const char *lines);
EntityPose pose_at(Take *take, const char *entity, double time);
double degrees_between(Quat a, Quat b);
// The arguments are a rotation vector, whose length is in degrees.
Quat rotation_from_degrees(double x, double y, double z);

// A shot that is prepared over one replay.
typedef struct {
    Take *take;   // owned by `replays`
    Scene *scene; // owned by `replays`
    Shot *shot;
    ReplayCache replays;
    PreparedShot prepared;
} ShotFixture;

// `shot_json` is written as by write_text. If the shot is refused, returns false, with the cause in
// test_report and nothing to free.
bool fixture_try_open(ShotFixture *fixture, const char *replay_path, const char *shot_json);
void fixture_open(ShotFixture *fixture, const char *replay_path, const char *shot_json);
void fixture_free(ShotFixture *fixture);

// ---- Running programs

// Starts Retake with arguments that are split at spaces. Words of the form NAME=value before them
// set its environment. Its output goes to the files "stdout" and "stderr".
pid_t program_start(const char *format, ...) PRINTF_LIKE(1);
// Returns the exit status, or minus the number of the signal that ended the process.
int program_wait(pid_t process);
#define run_retake(...) program_wait(program_start(__VA_ARGS__))
// Runs a line of shell, and returns what system() does. $RETAKE is the program, and $SOURCE and
// $BUILD are the project's folders.
int run_shell(const char *format, ...) PRINTF_LIKE(1);
// Runs Retake, which must exit with `status` and print just one line, which holds `cause`.
void check_refused(const char *arguments, int status, const char *cause);

// ---- Pictures

Image load_image_file(const char *path);
// The peak signal-to-noise ratio in decibels, of red, green and blue.
double psnr(const Image *a, const Image *b);
