// Asks the user whether a shot or a replay may name files outside the allowed folders.
#include "editor/editor.h"
#include "io/remembered_paths.h"

bool editor_ask_about_refused_paths(Editor *editor, RetryCallback retry) {
    PathSet refused_paths = allowed_paths_collect_refused();
    if (!refused_paths.count) {
        path_set_free(&refused_paths);
        return false;
    }
    path_set_free(&editor->refused_paths);
    editor->refused_paths = refused_paths;
    editor->retry = retry;
    editor->dialog = DIALOG_ALLOW_PATHS;
    editor->playhead.rate = 0;
    return true;
}

void editor_ignore_refused_paths(void) {
    PathSet refused_paths = allowed_paths_collect_refused();
    path_set_free(&refused_paths);
}

// With --confine, remembered paths are ignored, so these are allowed only for this run.
static bool allow_paths(const PathSet *paths, Report *report) {
    EACH (path, *paths) {
        const bool is_allowed = allowed_paths_is_confined() ? allowed_paths_add(*path, report)
                                                            : remembered_paths_add(*path, report);
        if (!is_allowed)
            return false;
    }
    return true;
}

void editor_allow_refused_paths(Editor *editor) {
    const RetryCallback retry = editor->retry;
    editor->dialog = DIALOG_NONE;
    if (!editor_report_result(editor, allow_paths(&editor->refused_paths, &editor->report)))
        editor_dismiss_dialog(editor);
    else if (retry.run)
        retry.run(editor, retry.user);
    else
        editor_notify(editor, NOTICE_INFO, "That is now allowed. Try it again");
}
