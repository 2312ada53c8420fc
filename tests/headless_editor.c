// Opens an editor with no window, presses its keys, and checks its shot.
#include "headless_editor.h"

#include <glib.h>

#include "io/json_file.h"

static Vec3 hero_position(double time) {
    return (Vec3){0, 0, 2 * time};
}

void write_duel_log(void) {
    start_log(",'subject':'hero'",
              "{'entity':'hero','shape':'box'}\n{'entity':'boss','shape':'box','size':2}\n"
              "{'t':0,'entity':'boss','pos':[3,0,10]}\n"
              "{'t':4,'event':'hit','entity':'boss'}\n{'t':7,'event':'hit','entity':'boss'}\n");
    add_motion("hero", 10, hero_position);
}

void open_editor(Editor *editor, const char *path) {
    editor_init(editor, (ImportOptions){0}, NULL);
    editor->autosave.folder = rt_copy_text(".");
    editor_request_open(editor, path, false);
    test_report = editor->report; // so that a failure of the next check prints its cause
    CHECK(editor->document);
    reset_report(NULL);
}

void press_keys(Editor *editor, const char *shortcuts) {
    char **words = g_strsplit(shortcuts, " ", 0);
    for (char **shortcut = words; *shortcut; shortcut++) {
        ActionId id;
        CHECK(keymap_find(&editor->keymap, *shortcut, &id));
        action_run(id, editor);
    }
    g_strfreev(words);
}

void check_shot(const Editor *editor, const char *key, const char *expected, int line) {
    write_text("expected.json", "{'value':%s}", expected);
    json_t *expected_file = json_file_load("expected.json", &test_report);
    CHECK(expected_file);
    const json_t *value = rt_json_get_path(document_json(editor->document), key);
    const bool is_same =
        json_equal(value ? value : json_null(), json_object_get(expected_file, "value"));
    json_decref(expected_file);
    if (is_same)
        return;
    rt_json_write(stderr, document_json(editor->document));
    check_failed(expected, line);
}
