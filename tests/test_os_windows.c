// What is particular to Windows: its paths, its files that are in use, and its folders.
#include "os/common_windows.h"

#include "drawing.h"

#include "io/allowed_paths.h"
#include "os/data_folders.h"
#include "os/environment.h"
#include "os/lock.h"
#include "os/process.h"
#include "os/shell.h"

#define SHORT_LOG                                                                                  \
    "{'retake_log':1}\n{'entity':'a','shape':'box'}\n{'t':0,'entity':'a'}\n{'t':1,'entity':'a'}\n"

// ---- Paths

TEST(drives_and_backslashes_are_parts_of_paths) {
    CHECK(os_path_is_absolute("C:\\a") && os_path_is_absolute("c:/a"));
    CHECK(os_path_is_absolute("\\\\server\\share\\a") && !os_path_is_absolute("a\\b"));
    CHECK_OWNED_TEXT(os_path_folder("C:\\a\\b.take"), "C:\\a");
    CHECK_OWNED_TEXT(os_path_folder("C:\\a"), "C:\\");
    CHECK_OWNED_TEXT(os_path_normalize("C:\\a\\.\\b\\..\\c. "), "C:/a/c");
    CHECK_OWNED_TEXT(os_path_relative("C:/a/b/x.take", "C:/a/c/shot.json"), "../b/x.take");
    CHECK(!os_path_relative("D:/a/x.take", "C:/a/shot.json"));
    CHECK(!os_path_is_plain_name("..\\a"));
    CHECK_OWNED_TEXT(os_path_network_share("\\\\server\\share\\a\\b"), "//server/share");
    CHECK_OWNED_TEXT(os_path_network_share("\\\\?\\UNC\\server\\share\\a"), "//server/share");
    CHECK_OWNED_TEXT(os_path_network_share("/\\server/share/../other"), "//server/share");
    CHECK(!os_path_network_share("\\\\?\\C:\\a") && !os_path_network_share("\\a"));
}

TEST(unicode_names_and_long_paths_are_read_and_written) {
    char *folder = rt_format("Фильмы/%0150d/%0150d", 1, 2);
    char *log = os_path_join(folder, "日本語.jsonl");
    write_text("a.jsonl", SHORT_LOG);
    CHECK(os_folder_create_private(folder) && os_file_replace("a.jsonl", log));
    CHECK(run_retake("export %s --size 64x36 --frames 0-1 -o %s\\фильм.mp4", log, folder) == 0);
    CHECK(run_retake("import %s\\*.JSONL -o %s\\дубль.take", folder, folder) == 0);
    CHECK(run_shell("test -s %s/фильм.mp4 && test -s %s/дубль.take", folder, folder) == 0);
    CHECK(count_files(folder) == 3);
    free(log);
    free(folder);
}

static char *short_name_of(const char *path) {
    char short_path[MAX_PATH];
    CHECK(GetShortPathNameA(path, short_path, sizeof short_path) && strchr(short_path, '~'));
    return rt_copy_text(short_path);
}

TEST(an_input_is_known_under_each_of_its_names) {
    write_text("a long name.jsonl", SHORT_LOG);
    write_text("other.jsonl", SHORT_LOG);
    char *short_name = short_name_of("a long name.jsonl");
    CHECK(os_is_same_file("a long name.jsonl", short_name));
    CHECK(os_is_same_file("a long name.jsonl", ".\\A LONG NAME.JSONL. "));
    CHECK(!os_is_same_file("a long name.jsonl", "other.jsonl"));
    free(short_name);
    check_refused("dump other.jsonl -o OTHER.jsonl", 2, "is also an input");
}

TEST(a_name_that_windows_does_not_allow_is_refused) {
    write_text("a.jsonl", SHORT_LOG);
    check_refused("import a.jsonl -o at_12:30.take", 1, "Windows allows none of");
    check_refused("import a.jsonl -o why?.take", 1, "Windows allows none of");
    check_refused("info NUL", 1, "is not a regular file");
}

// ---- Allowed paths

static bool may_name(const char *path) {
    return allowed_paths_check(NULL, "sent/shot.json", path, &test_report) && os_exists(path);
}

TEST(no_spelling_leads_outside_the_allowed_paths_or_to_a_hidden_file) {
    CHECK(run_shell("mkdir -p sent/.keys sent/AppData sent-private && echo 1 | "
                    "tee sent/a sent/.keys/a sent/AppData/a sent-private/a >/dev/null") == 0);
    CHECK(may_name("sent/a") && may_name("SENT\\A") && may_name("sent/AppData/a"));
    CHECK(!may_name("sent\\..\\SENT-PRIVATE\\a") && !may_name("sent/.KEYS/a"));
    CHECK(!may_name("sent/a:stream") && !may_name("sent/.keys::$INDEX_ALLOCATION/a"));
    CHECK(!may_name("sent/NUL"));
    static const char *const forbidden_paths[] = {"sent\\.keys\\a", "sent-private\\a"};
    for (size_t i = 0; i < COUNT_OF(forbidden_paths); i++) {
        char *short_path = short_name_of(forbidden_paths[i]);
        CHECK(os_exists(short_path) && !may_name(short_path));
        free(short_path);
    }
    CHECK(SetFileAttributesA("sent/AppData", FILE_ATTRIBUTE_HIDDEN));
    CHECK(!may_name("sent/AppData/a"));
}

TEST(folders_on_drives_can_be_allowed_several_at_once) {
    CHECK(run_shell("mkdir -p one two shots && echo {} >two/b.json") == 0);
    write_text("one/a.jsonl", SHORT_LOG);
    write_text("shots/a.json", "{'replay':'../one/a.jsonl','presets':['../two/b.json']}");
    check_refused("info shots\\a.json", 1, "outside the folders");
    CHECK(run_retake("info shots\\a.json --allow ONE --allow two\\") == 0);
    CHECK(run_retake("RETAKE_ALLOW=one;two info shots\\a.json") == 0);
}

// Wine contacts no server: it looks for a share in a folder of its prefix, which has none.
TEST(a_file_from_a_stranger_cannot_name_a_network_share) {
    static const char *const shots[] = {
        "{'replay':'\\\\\\\\server\\\\share\\\\a.take'}",
        "{'replay':'a.jsonl','presets':['//server/share/a.json']}",
        "{'replay':'a.jsonl','sound':{'music':'\\\\\\\\?\\\\UNC\\\\server\\\\share\\\\a.wav'}}",
    };
    write_text("a.jsonl", SHORT_LOG);
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        write_text("a.json", "%s", shots[i]);
        check_refused("info a.json", 1, "is on a network share that Retake was not given");
    }
    write_square_gltf("", "", "");
    CHECK(run_shell("sed -i 's|a.bin|%%5C%%5Cserver%%5Cshare%%5Ca.bin|' a.gltf") == 0);
    check_refused("info a.gltf", 1, "is on a network share");
}

// ---- Files that are in use

// As a video player does.
static HANDLE open_and_forbid_replacing(const char *path) {
    HANDLE handle = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    CHECK(handle != INVALID_HANDLE_VALUE);
    return handle;
}

TEST(a_file_that_is_in_use_is_refused_first_and_costs_no_work_later) {
    write_text("film.mp4", "old");
    HANDLE player = open_and_forbid_replacing("film.mp4");
    CHECK(!output_check_path("film.mp4", &test_report));
    CHECK_CONTAINS(test_report.message, "film.mp4 is open in another program");
    CloseHandle(player);

    OutputFile output;
    CHECK(output_open(&output, "film.mp4", &test_report) && fputs("new", output.stream) >= 0);
    player = open_and_forbid_replacing("film.mp4");
    CHECK(!output_close(&output, true, &test_report));
    CloseHandle(player);
    CHECK_CONTAINS(test_report.message, "the new file is film.new-1.mp4");
    assert_string_equal(read_text("film.mp4"), "old");
    assert_string_equal(read_text("film.new-1.mp4"), "new");
}

TEST(a_lock_has_one_holder_and_keeps_its_file) {
    OsLock *lock = os_lock_create("lock");
    CHECK(lock && !os_lock_create("lock"));
    os_remove_if_unlocked("lock");
    CHECK(os_is_file("lock"));
    os_lock_destroy(lock);
    os_remove_if_unlocked("lock");
    CHECK(!os_exists("lock"));
}

// ---- Programs

TEST(a_child_gets_its_arguments_unchanged) {
    static const char *const words[] = {"two words", "a\"b", "a\\\"b\\", "\\\\", "é & %PATH%"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        OsProcess *child =
            os_process_create((const char *[]){RETAKE_PROGRAM, words[i], NULL}, &test_report);
        CHECK(child);
        Bytes output = {0};
        while (os_process_poll(child, &output))
            os_processes_wait_for_output(&child, 1, 1);
        rt_bytes_put(&output, "", 1);
        char *expected = rt_format("unknown command \"%s\";", words[i]);
        CHECK_CONTAINS((const char *)output.items, expected);
        CHECK(!os_process_wait(child) && !os_process_was_killed(child));
        free(expected);
        rt_bytes_free(&output);
        os_process_destroy(child);
    }
}

TEST(words_are_quoted_as_powershell_reads_them) {
    CHECK_OWNED_TEXT(os_shell_quote("C:/a/b.take"), "C:/a/b.take");
    CHECK_OWNED_TEXT(os_shell_quote("C:/My films/it's"), "\"C:/My films/it's\"");
    CHECK_OWNED_TEXT(os_shell_quote("it's $(calc)"), "'it''s $(calc)'");
    CHECK_OWNED_TEXT(os_shell_quote("it’s"), "'it’’s'");
}

static bool lists_folder(const StringList *folders, const char *folder) {
    EACH (listed, *folders) {
        if (os_is_same_file(*listed, folder))
            return true;
    }
    return false;
}

TEST(games_are_found_in_program_files_the_profile_and_steam) {
    CHECK(run_shell("mkdir -p 'programs/Kart 1.4' roaming/kart steam/steamapps/common/KART") == 0);
    os_environment_set("ProgramFiles", "programs");
    os_environment_set("APPDATA", "roaming");
    CHECK(RegSetKeyValueA(HKEY_CURRENT_USER, "Software\\Valve\\Steam", "SteamPath", REG_SZ, "steam",
                          sizeof "steam") == ERROR_SUCCESS);
    StringList folders = os_program_data_folders("kart", "org.example.Kart");
    RegDeleteKeyA(HKEY_CURRENT_USER, "Software\\Valve\\Steam");
    CHECK(folders.count == 3 && lists_folder(&folders, "programs/Kart 1.4"));
    CHECK(lists_folder(&folders, "roaming/kart") &&
          lists_folder(&folders, "steam/steamapps/common/KART"));
    string_list_free(&folders);
}

TEST(with_no_opengl_3_3_the_driver_to_install_is_named) {
    write_text("a.jsonl", SHORT_LOG);
    check_refused("MESA_GL_VERSION_OVERRIDE=2.1 export a.jsonl -q -o a.mp4", 1,
                  "no driver offers OpenGL 3.3; for the display adapter");
}

RUN_TESTS(CASE(drives_and_backslashes_are_parts_of_paths),
          CASE(unicode_names_and_long_paths_are_read_and_written),
          CASE(an_input_is_known_under_each_of_its_names),
          CASE(a_name_that_windows_does_not_allow_is_refused),
          CASE(no_spelling_leads_outside_the_allowed_paths_or_to_a_hidden_file),
          CASE(folders_on_drives_can_be_allowed_several_at_once),
          CASE(a_file_from_a_stranger_cannot_name_a_network_share),
          CASE(a_file_that_is_in_use_is_refused_first_and_costs_no_work_later),
          CASE(a_lock_has_one_holder_and_keeps_its_file),
          CASE(a_child_gets_its_arguments_unchanged),
          CASE(words_are_quoted_as_powershell_reads_them),
          CASE(games_are_found_in_program_files_the_profile_and_steam),
          CASE(with_no_opengl_3_3_the_driver_to_install_is_named))
