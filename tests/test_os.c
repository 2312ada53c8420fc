// The layer over the operating system, src/os, against known answers.
#include "support.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/environment.h"
#include "os/lock.h"
#include "os/program.h"
#include "os/shell.h"
#include "os/thread.h"

#ifdef _WIN32
#define HAS_MODES false
#define WORKING_DRIVE "Z:"
#define HOME_VARIABLE "USERPROFILE"
#define PROGRAM_EXTENSION ".exe"
#else
#define HAS_MODES true
#define WORKING_DRIVE ""
#define HOME_VARIABLE "HOME"
#define PROGRAM_EXTENSION ""
#endif

// ---- Paths

TEST(a_path_splits_into_its_folder_and_its_name) {
    static const struct {
        const char *path, *folder, *name;
    } cases[] = {
        {"a.take", ".", "a.take"}, {"a/b/c.take", "a/b", "c.take"},
        {"/a", "/", "a"},          {"/", "/", ""},
        {"a/b/", "a/b", ""},       {"../a", "..", "a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_OWNED_TEXT(os_path_folder(cases[i].path), cases[i].folder);
        assert_string_equal(os_path_base_name(cases[i].path), cases[i].name);
    }
}

TEST(paths_are_classified_by_their_text) {
    CHECK(os_path_is_absolute("/a") && !os_path_is_absolute("a/b"));
    CHECK(os_path_has_folder("./a") && !os_path_has_folder("a"));
    CHECK(os_path_is_plain_name("a..b") && os_path_is_plain_name(".a"));
    CHECK(!os_path_is_plain_name("") && !os_path_is_plain_name("..") &&
          !os_path_is_plain_name("a/b"));
    CHECK(os_path_has_extension("a/b.c.PNG", ".png"));
    CHECK(!os_path_has_extension("a.png/b", ".png") && !os_path_has_extension("png", ".png"));
}

static bool is_hidden_from(const char *path, size_t start) {
    return os_path_has_hidden_part(path, path + start);
}

TEST(a_leading_dot_hides_a_name_and_all_below_it) {
    CHECK(is_hidden_from(".a", 0) && is_hidden_from("/home/.ssh/key", 0));
    CHECK(!is_hidden_from("/home/a.b/c.", 0));
    CHECK(!is_hidden_from("/home/.ssh/key", strlen("/home/.ssh")));
}

TEST(paths_join_with_one_separator) {
    CHECK_OWNED_TEXT(os_path_join("a", "b"), "a/b");
    CHECK_OWNED_TEXT(os_path_join("/", "b"), "/b");
    CHECK_OWNED_TEXT(os_path_beside("shots/a.json", "../b.take"), "shots/../b.take");
    CHECK_OWNED_TEXT(os_path_beside("a.json", "b.take"), "b.take");
    CHECK_OWNED_TEXT(os_path_beside("shots/a.json", "/b.take"), "/b.take");
    CHECK_OWNED_TEXT(os_path_normalize("/a/./b/../c//d"), WORKING_DRIVE "/a/c/d");
}

TEST(a_relative_path_starts_from_the_last_shared_folder) {
    CHECK_OWNED_TEXT(os_path_relative("/a/b/x.take", "/a/b/shot.json"), "x.take");
    CHECK_OWNED_TEXT(os_path_relative("/a/b/c/x.take", "/a/b/shot.json"), "c/x.take");
    CHECK_OWNED_TEXT(os_path_relative("/a/x.take", "/a/b/c/shot.json"), "../../x.take");
    CHECK_OWNED_TEXT(os_path_relative("/a/bc/x.take", "/a/b/shot.json"), "../bc/x.take");
    CHECK(!os_path_relative("/a/x.take", "/ab/shot.json"));
}

TEST(a_path_is_below_a_folder_only_at_a_separator) {
    assert_string_equal(os_path_below("/a/b", "/a/b/c"), "/c");
    assert_string_equal(os_path_below("/a/b", "/a/b"), "");
    assert_string_equal(os_path_below("/", "/a"), "/a");
    CHECK(!os_path_below("/a/b", "/a/bc") && !os_path_below("/a/b", "/a"));
    CHECK(!os_path_below("/a/b", "/A/b/c"));
}

TEST(only_a_lone_tilde_means_the_home_folder) {
    char *original_home = rt_copy_text(os_home_folder_or_default());
    os_environment_set(HOME_VARIABLE, "/home/ann");
    CHECK_OWNED_TEXT(os_path_expand_home("~"), "/home/ann");
    CHECK_OWNED_TEXT(os_path_expand_home("~/a"), "/home/ann/a");
    CHECK_OWNED_TEXT(os_path_expand_home("~bob/a"), "~bob/a");
    os_environment_unset(HOME_VARIABLE);
    CHECK_OWNED_TEXT(os_path_expand_home("~/a"), "~/a");
    os_environment_set(HOME_VARIABLE, original_home);
    free(original_home);
}

TEST(a_real_path_follows_links) {
    CHECK(os_folder_create("real") && symlink("real", "alias") == 0);
    write_text("real/a", "a");
    char working_folder[1024];
    CHECK(getcwd(working_folder, sizeof working_folder));
    char *existing = rt_format("%s/real/a", working_folder);
    char *absent = rt_format("%s/real/absent", working_folder);
    CHECK_OWNED_TEXT(os_path_real("alias/../alias/a"), existing);
    CHECK(!os_path_real("alias/absent") && os_error_is_not_found());
    CHECK_OWNED_TEXT(os_path_with_real_folder("alias/absent"), absent);
    CHECK_OWNED_TEXT(os_path_with_real_folder("absent/a"), "absent/a");
    free(existing);
    free(absent);
}

// ---- Files and folders

TEST(files_folders_links_and_pipes_are_told_apart) {
    write_text("file", "12345");
    CHECK(link("file", "hard_link") == 0 && symlink("file", "soft_link") == 0);
    CHECK(symlink("absent", "dangling_link") == 0 && mkfifo("pipe", S_IRWXU) == 0);
    OsFileInfo info;
    CHECK(os_file_info("soft_link", &info) && info.kind == OS_FILE_REGULAR);
    CHECK(info.size == 5 && info.hard_link_count == 2);
    CHECK(os_file_info(".", &info) && info.kind == OS_FILE_FOLDER);
    CHECK(os_file_info("pipe", &info) && info.kind == OS_FILE_SPECIAL);
    CHECK(os_exists("pipe") && !os_is_file("pipe") && !os_is_folder("pipe"));
    CHECK(!os_file_info("file/below", &info) && os_error_is_not_found() && info.id.index == 0);
    CHECK(os_is_link("dangling_link") && !os_exists("dangling_link") && !os_is_link("hard_link"));
    CHECK_OWNED_TEXT(os_link_target("dangling_link"), "absent");
    CHECK(!os_link_target("file"));
    CHECK(os_is_same_file("hard_link", "soft_link") && !os_is_same_file("file", "pipe"));
    CHECK(!os_is_same_file("absent", "absent"));
    CHECK(os_remove("soft_link") && os_is_file("file"));
}

TEST(modification_times_keep_their_fraction_of_a_second) {
    CHECK(run_shell("touch -d @1000.25 older && touch -d @1000.5 newer") == 0);
    OsFileInfo older, newer;
    CHECK(os_file_info("older", &older) && os_file_info("newer", &newer));
    CHECK(older.modified_seconds == 1000 && older.modified_nanoseconds == 250000000);
    CHECK(os_file_is_newer(&newer, &older));
    CHECK(!os_file_is_newer(&older, &newer) && !os_file_is_newer(&older, &older));
}

TEST(whole_files_are_compared_and_replaced) {
    write_text("first", "same");
    write_text("second", "same");
    write_text("third", "sane");
    write_text("empty", "%s", "");
    CHECK(os_files_have_same_content("first", "second"));
    CHECK(!os_files_have_same_content("first", "third") &&
          !os_files_have_same_content("first", "absent"));
    CHECK(!os_files_have_same_content("empty", "empty"));

    FILE *replaced = os_stream_open("first", OS_OPEN_READ);
    CHECK(replaced && os_stream_is_at_path(replaced, "first"));
    CHECK(os_file_replace("third", "first") && !os_exists("third"));
    CHECK(!os_stream_is_at_path(replaced, "first"));
    fclose(replaced);
    CHECK_OWNED_TEXT(os_file_read_text("first"), "sane");
    CHECK(!os_file_read_text("absent"));
}

// Windows has no such modes, and there a file has the permissions of its folder.
static bool has_mode(const char *path, mode_t mode) {
    struct stat status;
    CHECK(stat(path, &status) == 0);
    return !HAS_MODES || (status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)) == mode;
}

TEST(folders_are_created_listed_and_removed) {
    CHECK(os_folder_create_private("outer/inner") && os_folder_create_private("outer/inner"));
    CHECK(has_mode("outer/inner", S_IRWXU));
    CHECK(!os_folder_create("outer") && errno == EEXIST);
    StringList names = os_folder_list("outer");
    CHECK(names.count == 1);
    assert_string_equal(names.items[0], "inner");
    string_list_free(&names);
    CHECK(os_folder_list("absent").count == 0);

    write_text("outer/file", "a");
    CHECK(!os_folder_remove_if_empty("outer") && !os_folder_remove_if_empty("outer/file"));
    CHECK(os_folder_remove_if_empty("outer/inner") && count_files("outer") == 1);
}

static void write_in_mode(const char *path, OsOpenMode mode, const char *text) {
    FILE *stream = os_stream_open(path, mode);
    CHECK(stream);
    CHECK(fputs(text, stream) >= 0 && os_stream_sync(stream));
    CHECK(fclose(stream) == 0);
}

TEST(each_open_mode_treats_an_existing_file_as_documented) {
    CHECK(!os_stream_open("modes", OS_OPEN_UPDATE) && os_error_is_not_found());
    write_in_mode("modes", OS_OPEN_CREATE_NEW, "abc");
    CHECK(!os_stream_open("modes", OS_OPEN_CREATE_NEW) && errno == EEXIST);
    write_in_mode("modes", OS_OPEN_APPEND, "d");
    write_in_mode("modes", OS_OPEN_UPDATE, "X");
    assert_string_equal(read_text("modes"), "Xbcd");
    write_in_mode("modes", OS_OPEN_WRITE, "y");
    assert_string_equal(read_text("modes"), "y");
}

// The file is sparse, so it takes no room on the disk.
TEST(offsets_reach_past_4_gib_and_leave_the_position_alone) {
    const int64_t far_offset = INT64_C(5) << 30;
    FILE *stream = os_stream_open_temporary();
    CHECK(stream && os_stream_write_at(stream, far_offset, "abcd", 4) &&
          os_stream_tell(stream) == 0);
    char text[4] = {0};
    CHECK(os_stream_read_at(stream, far_offset + 1, text, 3));
    assert_string_equal(text, "bcd");
    CHECK(!os_stream_read_at(stream, far_offset + 2, text, 3) && errno == 0);
    CHECK(os_stream_seek(stream, -1, SEEK_END) && os_stream_tell(stream) == far_offset + 3);

    OsFileInfo info;
    CHECK(os_stream_truncate(stream, 10) && os_stream_info(stream, &info) && info.size == 10);
    fclose(stream);
}

TEST(a_temporary_file_has_no_name) {
    FILE *stream = os_stream_open_temporary();
    OsFileInfo info;
    CHECK(stream && os_stream_info(stream, &info) && info.hard_link_count == 0);
    fclose(stream);
}

TEST(a_line_may_hold_zero_bytes_and_stops_at_its_capacity) {
    static const char content[] = "a\0b\nlonger";
    FILE *stream = os_stream_open_temporary();
    CHECK(stream && os_stream_write_at(stream, 0, content, sizeof content - 1));
    char line[5];
    CHECK(os_stream_read_line(stream, line, sizeof line) == 4 && memcmp(line, "a\0b\n", 4) == 0);
    CHECK(os_stream_read_line(stream, line, sizeof line) == 5 && memcmp(line, "longe", 5) == 0);
    CHECK(os_stream_read_line(stream, line, sizeof line) == 1 && line[0] == 'r');
    CHECK(os_stream_read_line(stream, line, sizeof line) == 0);
    fclose(stream);
}

TEST(a_new_file_takes_the_permissions_of_its_model) {
    const mode_t read_only = S_IRUSR | S_IRGRP;
    write_text("model", "a");
    CHECK(!os_is_marked_read_only("model") && chmod("model", read_only) == 0);
    FILE *stream = os_stream_open("copy", OS_OPEN_CREATE_NEW);
    CHECK(stream);
    os_stream_copy_permissions(stream, "model");
    fclose(stream);
    CHECK(has_mode("copy", read_only) && os_is_marked_read_only("copy"));
}

// ---- Locks

// The flock command is another process, with its own implementation.
static bool can_flock_lock(const char *path) {
    return run_shell("flock --nonblock %s true", path) == 0;
}

TEST(a_lock_has_one_holder_until_it_is_destroyed) {
    OsLock *lock = os_lock_create("lock");
    CHECK(lock && has_mode("lock", S_IRUSR | S_IWUSR));
    CHECK(!os_lock_create("lock") && !can_flock_lock("lock"));
    os_remove_if_unlocked("lock");
    CHECK(os_is_file("lock"));
    os_lock_destroy(lock);
    CHECK(os_is_file("lock") && can_flock_lock("lock"));
    CHECK(!os_lock_create("absent/lock"));
    os_lock_destroy(NULL);
}

TEST(a_new_file_is_safe_from_removal_only_once_it_is_locked) {
    FILE *stream = os_stream_open("part", OS_OPEN_CREATE_NEW);
    CHECK(stream && os_lock_new_file(stream));
    os_remove_if_unlocked("part");
    CHECK(os_is_file("part"));
    fclose(stream);

    stream = os_stream_open("part", OS_OPEN_WRITE);
    os_remove_if_unlocked("part");
    CHECK(stream && !os_exists("part") && !os_lock_new_file(stream));
    fclose(stream);
}

TEST(a_link_is_not_taken_for_an_abandoned_file) {
    write_text("part", "a");
    CHECK(symlink("part", "part_link") == 0);
    os_remove_if_unlocked("part_link");
    CHECK(os_is_link("part_link") && os_is_file("part"));
}

// ---- Threads

enum { THREAD_COUNT = 4, TURNS_PER_THREAD = 200 };

// Threads take turns, in the order of their indices, to add to a total.
typedef struct {
    OsMutex mutex;
    OsCondition turn_changed;
    int started_count;
    int turn;
    int total; // of each turn's number times its thread's index
} TurnTaking;

static void *take_turns(void *argument) {
    TurnTaking *shared = argument;
    os_mutex_lock(&shared->mutex);
    const int index = shared->started_count++;
    for (int i = 0; i < TURNS_PER_THREAD; i++) {
        while (shared->turn % THREAD_COUNT != index)
            os_condition_wait(&shared->turn_changed, &shared->mutex);
        shared->total += shared->turn * index;
        shared->turn++;
        os_condition_broadcast(&shared->turn_changed);
    }
    os_mutex_unlock(&shared->mutex);
    return NULL;
}

TEST(threads_take_turns_under_a_mutex_and_a_condition) {
    TurnTaking shared = {0};
    os_mutex_init(&shared.mutex);
    os_condition_init(&shared.turn_changed);
    OsThread threads[THREAD_COUNT] = {0};
    for (int i = 0; i < THREAD_COUNT; i++)
        os_thread_start(&threads[i], take_turns, &shared);
    for (int i = 0; i < THREAD_COUNT; i++)
        os_thread_join(&threads[i]);
    int expected_total = 0;
    for (int turn = 0; turn < THREAD_COUNT * TURNS_PER_THREAD; turn++)
        expected_total += turn * (turn % THREAD_COUNT);
    CHECK(shared.turn == THREAD_COUNT * TURNS_PER_THREAD && shared.total == expected_total);
    os_condition_free(&shared.turn_changed);
    os_mutex_free(&shared.mutex);
}

static void *sleep_and_add_one(void *argument) {
    atomic_int *value = argument;
    os_sleep(0.02);
    *value += 1;
    return NULL;
}

static void *multiply_by_ten(void *argument) {
    atomic_int *value = argument;
    *value = *value * 10;
    return NULL;
}

TEST(starting_a_busy_thread_waits_for_its_previous_function) {
    atomic_int value = 1;
    OsThread thread = {0};
    os_thread_join(&thread);
    const double start_seconds = os_steady_seconds();
    CHECK(os_thread_try_start(&thread, sleep_and_add_one, &value));
    CHECK(os_thread_try_start(&thread, multiply_by_ten, &value));
    os_thread_join(&thread);
    CHECK(value == 20 && os_steady_seconds() - start_seconds > 0.019);
}

// ---- The environment and the shell

TEST(a_default_does_not_replace_a_variable_and_children_inherit_it) {
    os_environment_set_default("RETAKE_TEST_VARIABLE", "first");
    os_environment_set_default("RETAKE_TEST_VARIABLE", "second");
    CHECK(run_shell("test \"$RETAKE_TEST_VARIABLE\" = first") == 0);
    os_environment_unset("RETAKE_TEST_VARIABLE");
    CHECK(!os_environment_get("RETAKE_TEST_VARIABLE"));
}

TEST(the_shell_reads_a_quoted_word_back_unchanged) {
    CHECK_OWNED_TEXT(os_shell_quote("/a/b-1.take"), "/a/b-1.take");
    static const char *const words[] = {"", "two words", "it's", "$HOME", "a\nb", "*", "~", "\\\""};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        char *quoted = os_shell_quote(words[i]);
        CHECK(run_shell("printf '[%%s]' %s >word", quoted) == 0);
        CHECK_OWNED_TEXT(rt_format("[%s]", words[i]), read_text("word"));
        free(quoted);
    }
}

TEST(the_program_finds_its_own_file) {
    char *path = os_executable_path();
    CHECK(path && os_is_same_file(path, BUILD_ROOT "/tests/test_os" PROGRAM_EXTENSION));
    free(path);
}

RUN_TESTS(CASE(a_path_splits_into_its_folder_and_its_name),
          CASE(paths_are_classified_by_their_text),
          CASE(a_leading_dot_hides_a_name_and_all_below_it), CASE(paths_join_with_one_separator),
          CASE(a_relative_path_starts_from_the_last_shared_folder),
          CASE(a_path_is_below_a_folder_only_at_a_separator),
          CASE(only_a_lone_tilde_means_the_home_folder), CASE(a_real_path_follows_links),
          CASE(files_folders_links_and_pipes_are_told_apart),
          CASE(modification_times_keep_their_fraction_of_a_second),
          CASE(whole_files_are_compared_and_replaced), CASE(folders_are_created_listed_and_removed),
          CASE(each_open_mode_treats_an_existing_file_as_documented),
          CASE(offsets_reach_past_4_gib_and_leave_the_position_alone),
          CASE(a_temporary_file_has_no_name),
          CASE(a_line_may_hold_zero_bytes_and_stops_at_its_capacity),
          CASE(a_new_file_takes_the_permissions_of_its_model),
          CASE(a_lock_has_one_holder_until_it_is_destroyed),
          CASE(a_new_file_is_safe_from_removal_only_once_it_is_locked),
          CASE(a_link_is_not_taken_for_an_abandoned_file),
          CASE(threads_take_turns_under_a_mutex_and_a_condition),
          CASE(starting_a_busy_thread_waits_for_its_previous_function),
          CASE(a_default_does_not_replace_a_variable_and_children_inherit_it),
          CASE(the_shell_reads_a_quoted_word_back_unchanged), CASE(the_program_finds_its_own_file))
