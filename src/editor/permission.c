// Asking whether a shot or a replay may name files outside the allowed places.
#include "editor/editor.h"
#include "io/remembered_paths.h"

void editor_ask_to_allow(Editor *editor, PathSet refused, Retry retry) {
    path_set_free(&editor->refused);
    editor->refused = refused;
    editor->retry = retry;
    editor->dialog = DIALOG_ALLOW;
    editor->playhead.rate = 0;
}

void editor_allow(Editor *editor) {
    bool allowed = true;
    EACH (path, editor->refused)
        allowed =
            allowed && (allowed_paths_is_confined() ? allowed_paths_add
                                                    : remembered_paths_add)(*path, &editor->report);
    const Retry retry = editor->retry;
    editor->dialog = DIALOG_NONE;
    if (!editor_did(editor, allowed))
        editor_stay(editor);
    else if (retry.run)
        retry.run(editor, retry.user);
    else
        editor_tell(editor, NOTICE_INFO, "That is now allowed. Try it again");
}
