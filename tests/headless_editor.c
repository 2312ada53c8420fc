#include "headless_editor.h"

static Vec3 running(double time) {
    return (Vec3){0, 0, 2 * time};
}

void write_duel_log(void) {
    start_log(",'subject':'hero'",
              "{'entity':'hero','shape':'box'}\n{'entity':'boss','shape':'box','size':2}\n"
              "{'t':0,'entity':'boss','pos':[3,0,10]}\n"
              "{'t':4,'event':'hit','entity':'boss'}\n{'t':7,'event':'hit','entity':'boss'}\n");
    add_motion("hero", 10, running);
}

void open_editor(Editor *editor, const char *path) {
    *editor = (Editor){.recovery.folder = rt_copy_text("./")};
    editor_start(editor);
    editor_intend(editor, false, path, false);
    test_report = editor->report;
    CHECK(editor->document);
    reset_report(NULL);
}

void press_keys(Editor *editor, const char *keys) {
    char *own = rt_copy_text(keys);
    for (const char *key = strtok(own, " "); key; key = strtok(NULL, " ")) {
        const Action *action = action_for_key(key, 0);
        CHECK(action);
        action_run(action, editor);
    }
    free(own);
}

void check_shot(const Editor *editor, const char *path, const char *expected, int line) {
    write_text("expected.json", "{'value':%s}", expected);
    json_t *file = json_file_load("expected.json", &test_report),
           *value = rt_json_get_path(document_json(editor->document), path);
    CHECK(file);
    bool is_same = json_equal(value ? value : json_null(), json_object_get(file, "value"));
    json_decref(file);
    if (is_same)
        return;
    rt_json_write(stderr, document_json(editor->document));
    check_failed(expected, line);
}
