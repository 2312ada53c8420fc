// What the test programs share. Each runs in a scratch folder of its own.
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

// A failed assertion leaves the test, which static analysis cannot see from cmocka's header.
#define CHECK(condition) ((condition) ? (void)0 : check_failed(#condition, __LINE__))
#define CHECK_NEAR(value, expected, margin) check_near(value, expected, margin, #value, __LINE__)
#define CHECK_VEC(value, x, y, z, margin)                                                          \
    CHECK_NEAR(vec_distance(value, (Vec3){x, y, z}), 0, margin)
#define CHECK_CONTAINS(text, part) check_contains(text, part, __LINE__)
_Noreturn void check_failed(const char *what, int line);
void check_near(double value, double expected, double margin, const char *what, int line);
void check_contains(const char *text, const char *part, int line);

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(name) cmocka_unit_test_setup(name, reset_report)
// A test program's argument chooses its cases by name, with * and ? as wildcards.
#define RUN_TESTS(...)                                                                             \
    int main(int count, char **arguments) {                                                        \
        cmocka_set_test_filter(count > 1 ? arguments[1] : NULL);                                   \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);         \
    }
int enter_scratch_folder(void **state);
int remove_scratch_folder(void **state);
int reset_report(void **state);

extern Report test_report;   // for every call that takes a report
extern char test_warnings[]; // that it has heard in this test

// Text is written with each ' turned into ", which keeps JSON and XML readable here.
void write_text(const char *path, const char *format, ...) PRINTF_LIKE(2);
void append_text(const char *path, const char *format, ...) PRINTF_LIKE(2);
const char *read_text(const char *path); // valid until the next call
size_t count_files(const char *folder);
// These skip the test if the file is absent. Valid until the next call.
const char *shared_file(const char *name);
const char *stk_file(const char *name);

Take *open_replay(const char *path); // fails the test if it cannot
// Opens a log of the header {"retake_log":1} and then `lines`.
Take *open_log(const char *lines);
EntityPose pose_at(Take *take, const char *entity, double time);
double degrees_between(Quat a, Quat b);
Quat rotation_from_degrees(double x, double y, double z);

// A shot laid over a replay.
typedef struct {
    Take *take;
    Scene *scene;
    Shot *shot;
    ReplayCache reels;
    PreparedShot shoot;
} ShotFixture;

// `shot` is JSON. Returns false, with the cause in `heard`, if the shot is refused.
bool fixture_try_open(ShotFixture *set, const char *replay, const char *shot);
void fixture_open(ShotFixture *set, const char *replay, const char *shot);
void fixture_free(ShotFixture *set);

// Runs the program with arguments split at spaces; NAME=value before them sets its environment.
// Its output goes to the files "stdout" and "stderr".
pid_t program_start(const char *format, ...) PRINTF_LIKE(1);
int program_wait(pid_t process); // the exit status, or minus the signal
#define run_retake(...) program_wait(program_start(__VA_ARGS__))
// Runs a line of shell, and gives its status. $RETAKE is the program, and $SOURCE and $BUILD are
// the project's folders.
int run_shell(const char *format, ...) PRINTF_LIKE(1);
// It must exit with `status` and print just one line, which holds `cause`.
void check_refused(const char *arguments, int status, const char *cause);

Image load_image_file(const char *path);
double psnr(const Image *a, const Image *b);
