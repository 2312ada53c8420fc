// Tests that the editor loses no work when it saves, closes, crashes or reloads.
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "drawing.h"
#include "editor/edit/edits.h"
#include "headless_editor.h"
#include "os/file.h"
#include "os/shared_file.h"

static const char SHOT[] = "{\"replay\":\"a.jsonl\",\"to\":9}";

// Leaves the editor with one unsaved change, which it has autosaved.
static void open_and_add_marker(Editor *editor) {
    CHECK(run_shell("rm -f unsaved-*") == 0);
    write_duel_log();
    write_text("s.json", "%s", SHOT);
    open_editor(editor, "s.json");
    press_keys(editor, "Down M");
    editor_poll_files(editor, false);
}

TEST(a_saved_shot_moves_with_its_replay_and_the_command_line_reads_it) {
    write_duel_log();
    CHECK(run_shell("mkdir -p old/shots && mv a.jsonl old") == 0);
    Editor editor;
    open_editor(&editor, "old/a.jsonl");
    press_keys(&editor, "Down I Ctrl+S");
    CHECK(editor.dialog == DIALOG_SAVE);
    editor_save(&editor, "old/shots/s.json");
    CHECK(editor.dialog == DIALOG_NONE && !document_is_dirty(editor.document));
    editor_free(&editor);
    CHECK(run_retake("camera old/shots/s.json -o c.csv") == 0); // as the replay is remembered
    CHECK(rename("old", "new") == 0 && run_retake("allow new") == 0);
    assert_string_equal(
        read_text("new/shots/s.json"),
        "{\n  \"retake_shot\": 1,\n  \"replay\": \"../a.jsonl\",\n  \"from\": 4\n}\n");
    CHECK(run_retake("camera new/shots/s.json -o c.csv") == 0);
    CHECK_CONTAINS(read_text("c.csv"), "\n0,0,4,");
}

// The system ends a process at the moment when its file passes the limit.
TEST(a_kill_while_saving_leaves_the_old_shot_and_the_replay_is_never_written) {
    Editor editor;
    open_and_add_marker(&editor);
    CHECK(run_shell("cp a.jsonl copy.jsonl") == 0);
    const pid_t saving_process = fork();
    if (saving_process == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, 20});
        editor_save(&editor, NULL);
        _exit(0);
    }
    CHECK(program_wait(saving_process) == -SIGXFSZ);
    assert_string_equal(read_text("s.json"), SHOT);
    CHECK(symlink("a.jsonl", "link.json") == 0);
    editor_save(&editor, "link.json");
    CHECK_CONTAINS(editor.notice.text, "is also an input");
    editor_save(&editor, "nowhere/s.json");
    CHECK_CONTAINS(editor.notice.text, "nowhere/s.json");
    CHECK(document_is_dirty(editor.document) && run_shell("cmp a.jsonl copy.jsonl") == 0);
    editor_free(&editor);
}

TEST(unsaved_work_is_offered_after_a_crash_but_not_while_its_editor_runs) {
    Editor editor, other;
    open_and_add_marker(&editor);
    open_editor(&other, "s.json");
    CHECK(other.dialog == DIALOG_NONE);
    editor_free(&other);
    editor_free(&editor); // without quitting
    open_editor(&editor, "s.json");
    CHECK(editor.dialog == DIALOG_RECOVER_AUTOSAVE);
    editor_recover_autosave(&editor);
    CHECK_SHOT(&editor, "markers", "[{'at':4}]");
    assert_string_equal(read_text("s.json"), SHOT);
    press_keys(&editor, "Ctrl+S Ctrl+Q");
    CHECK(editor.has_quit && run_shell("ls unsaved-* >/dev/null 2>&1") != 0);
    CHECK_CONTAINS(read_text("s.json"), "markers");
    editor_free(&editor);
}

TEST(recovery_asks_about_a_shot_that_has_changed_since) {
    Editor editor;
    open_and_add_marker(&editor);
    editor_free(&editor);
    CHECK(run_shell("touch -d yesterday unsaved-*.json") == 0);
    open_editor(&editor, "s.json");
    editor_recover_autosave(&editor);
    CHECK(editor.dialog == DIALOG_FILE_CHANGED);
    editor_free(&editor);
}

TEST(the_editor_asks_before_discarding_and_keeps_the_work_if_the_next_file_is_bad) {
    Editor editor;
    open_and_add_marker(&editor);
    press_keys(&editor, "Ctrl+Q");
    CHECK(editor.dialog == DIALOG_UNSAVED_CHANGES && !editor.has_quit);
    editor_dismiss_dialog(&editor);
    write_text("bad.json", "{'replay':'a.jsonl','sped':2}");
    editor_request_open(&editor, "bad.json", false);
    CHECK(editor.dialog == DIALOG_UNSAVED_CHANGES);
    editor_confirm_close(&editor);
    CHECK_CONTAINS(editor.notice.text, "sped");
    CHECK_SHOT(&editor, "markers", "[{'at':4}]");
    press_keys(&editor, "Ctrl+Q");
    editor_save(&editor, NULL);
    CHECK(editor.has_quit);
    CHECK_CONTAINS(read_text("s.json"), "markers");
    editor_free(&editor);
}

TEST(a_shot_or_preset_that_changes_on_disk_is_reloaded_unless_work_would_be_lost) {
    Editor editor;
    open_and_add_marker(&editor);
    write_text("p.json", "{'speed':2}");
    write_text("s.json", "{'replay':'a.jsonl','presets':['p.json']}");
    editor_poll_files(&editor, false);
    CHECK(editor.dialog == DIALOG_FILE_CHANGED);
    CHECK_SHOT(&editor, "markers", "[{'at':4}]");
    editor_dismiss_dialog(&editor);
    press_keys(&editor, "Ctrl+Z");
    CHECK(document_is_dirty(editor.document)); // the file holds a different shot
    write_text("s.json", "{'replay':'a.jsonl','presets':['p.json'],'to':8}");
    editor_poll_files(&editor, false);
    CHECK(editor.dialog == DIALOG_NONE && editor_timeline(&editor)->frame_count == 120);
    editor_poll_files(&editor, false);
    write_text("p.json", "{'speed':0.5}");
    editor_poll_files(&editor, false);
    CHECK(editor_timeline(&editor)->frame_count == 480);
    write_text("s.json", "{'replay':");
    editor_poll_files(&editor, false);
    CHECK(editor.notice.kind == NOTICE_ERROR && editor_timeline(&editor)->frame_count == 480);
    press_keys(&editor, "Ctrl+Q");
    CHECK(editor.dialog == DIALOG_UNSAVED_CHANGES); // the editor has the only valid copy
    editor_free(&editor);
}

TEST(a_shot_that_names_a_forbidden_file_is_neither_opened_nor_reloaded) {
    Editor editor;
    open_and_add_marker(&editor);
    editor_save(&editor, NULL);
    write_text("s.json", "{'replay':'a.jsonl','look':{'lut':'/etc/passwd'}}");
    editor_poll_files(&editor, false);
    CHECK_CONTAINS(editor.notice.text, "/etc/passwd is outside the folders");
    CHECK_SHOT(&editor, "markers", "[{'at':4}]");
    Report report = {0};
    CHECK(!document_open("s.json", NULL, NULL, (ImportOptions){0}, &report));
    CHECK_CONTAINS(report.message, "/etc/passwd is outside the folders");
    editor_free(&editor);
}

TEST(the_export_command_line_quotes_every_name) {
    Editor editor;
    open_and_add_marker(&editor);
    editor_save(&editor, "it's $(touch made).json");
    const BackgroundExportRequest request = {.output_path = "`a` b.png",
                                             .choices = {.range = EXPORT_ONE_FRAME, .frame = 12}};
    char *command = background_export_command_line(editor.document, request);
    CHECK(run_shell("retake() { printf '%%s\\n' \"$@\"; }; %s | sed 's|.*/||' >words", command) ==
          0);
    free(command);
    assert_string_equal(read_text("words"),
                        "export\nit's $(touch made).json\n--frames\n12\n-o\n`a` b.png\n");
    editor_free(&editor);
}

TEST(saving_never_replaces_a_texture_and_backs_up_another_shot) {
    write_duel_log();
    write_test_png("a.png", 1, 1, "\xff\0\0\xff");
    append_text("a.jsonl", "{'entity':'flag','image':'a.png'}\n{'t':0,'entity':'flag'}\n");
    write_text("theirs.json", "%s", SHOT);
    Editor editor;
    open_editor(&editor, "a.jsonl");
    editor_save(&editor, "a.png");
    CHECK_CONTAINS(editor.notice.text, "a.png is also an input");
    editor_save(&editor, "theirs.json");
    assert_string_equal(read_text("theirs.json.1.bak"), SHOT);
    press_keys(&editor, "Down M Ctrl+S");
    CHECK(!document_is_dirty(editor.document) && !os_is_file("theirs.json.2.bak"));
    editor_free(&editor);
}

TEST(the_editor_asks_once_about_files_outside_the_allowed_folders) {
    write_duel_log();
    CHECK(run_shell("rm -f unsaved-* && mkdir -p mine sent && cp a.jsonl mine && cp a.jsonl "
                    "mine/b.jsonl") == 0);
    write_text("mine/s.json", "%s", SHOT);
    write_text("sent/s.json", "{'replay':['../mine/a.jsonl','../mine/b.jsonl']}");
    Editor editor;
    open_editor(&editor, "mine/s.json"); // whose folder the next shot must not inherit
    editor_request_open(&editor, "sent/s.json", false);
    CHECK(editor.dialog == DIALOG_ALLOW_PATHS && editor.refused_paths.count == 2);
    CHECK_CONTAINS(editor.refused_paths.items[1], "/mine/b.jsonl");
    editor_dismiss_dialog(&editor);
    CHECK_CONTAINS(editor.document->path, "/mine/s.json");
    CHECK(run_retake("RETAKE_SHOT_PLACES= info sent/s.json") == 1);
    editor_request_open(&editor, "sent/s.json", false);
    editor_allow_refused_paths(&editor);
    CHECK(editor.dialog == DIALOG_NONE);
    CHECK_CONTAINS(editor.document->path, "/sent/s.json");
    editor_free(&editor);
    open_editor(&editor, "sent/s.json");
    CHECK(editor.dialog == DIALOG_NONE && run_retake("info sent/s.json") == 0);
    // A change on disk is no more trusted than the file was.
    write_text("sent/s.json", "{'replay':'../a.jsonl'}");
    editor_poll_files(&editor, false);
    CHECK(editor.dialog == DIALOG_ALLOW_PATHS && editor.refused_paths.count == 1);
    editor_allow_refused_paths(&editor);
    CHECK(editor_clip(&editor)->replay->paths.count == 1);
    editor_free(&editor);
}

// The child ends without cleaning up, as an editor does if it is killed along with its worker.
TEST(a_new_editor_removes_abandoned_shared_files_and_keeps_those_in_use) {
    const pid_t child = fork();
    if (child == 0) {
        const OsSharedFile *abandoned = os_shared_file_create(1, OS_STORAGE_PREFER_MEMORY);
        if (abandoned)
            write_text("abandoned-path", "%s", os_shared_file_path(abandoned));
        _exit(abandoned ? 0 : 1);
    }
    CHECK(program_wait(child) == 0);
    OsSharedFile *in_use = os_shared_file_create(1, OS_STORAGE_PREFER_MEMORY);
    CHECK(in_use);
    Editor editor;
    editor_init(&editor, (ImportOptions){0}, NULL);
    CHECK(!os_exists(read_text("abandoned-path")) && os_exists(os_shared_file_path(in_use)));
    editor_free(&editor);
    os_shared_file_destroy(in_use);
}

RUN_TESTS(CASE(a_new_editor_removes_abandoned_shared_files_and_keeps_those_in_use),
          CASE(saving_never_replaces_a_texture_and_backs_up_another_shot),
          CASE(the_editor_asks_once_about_files_outside_the_allowed_folders),
          CASE(a_saved_shot_moves_with_its_replay_and_the_command_line_reads_it),
          CASE(a_kill_while_saving_leaves_the_old_shot_and_the_replay_is_never_written),
          CASE(unsaved_work_is_offered_after_a_crash_but_not_while_its_editor_runs),
          CASE(recovery_asks_about_a_shot_that_has_changed_since),
          CASE(the_editor_asks_before_discarding_and_keeps_the_work_if_the_next_file_is_bad),
          CASE(a_shot_or_preset_that_changes_on_disk_is_reloaded_unless_work_would_be_lost),
          CASE(a_shot_that_names_a_forbidden_file_is_neither_opened_nor_reloaded),
          CASE(the_export_command_line_quotes_every_name))
