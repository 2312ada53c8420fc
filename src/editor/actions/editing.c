// The actions of the File and Edit menus.
#include "editor/actions/handlers.h"
#include "editor/edit/edits.h"

void action_show_dialog(Editor *editor, int dialog) {
    editor->playhead.rate = 0;
    editor->dialog = (Dialog)dialog;
}

void action_choose_file(Editor *editor, int use) {
    editor_ask_for_file(editor, (FileRequest){.use = (FileUse)use});
}

void action_save(Editor *editor) {
    editor_save(editor, NULL);
}

void action_undo(Editor *editor) {
    Document *document = editor->document;
    if (editor_report_result(editor, document_undo(document)))
        editor_notify(editor, NOTICE_INFO, "Undone: %s",
                      document->steps.items[document->current_step + 1].label);
}

void action_redo(Editor *editor) {
    Document *document = editor->document;
    if (editor_report_result(editor, document_redo(document)))
        editor_notify(editor, NOTICE_INFO, "Redone: %s",
                      document->steps.items[document->current_step].label);
}

void action_run_director(Editor *editor) {
    Document *document = editor->document;
    const DocumentTransaction transaction = document_begin_transaction(document);
    const bool is_directed = edit_run_director(document);
    if (is_directed && editor_snapping_beats(editor))
        edit_snap_cuts_to_beats(document, editor_snapping_beats(editor), &(size_t){0});
    if (!editor_report_result(
            editor, document_end_transaction(document, transaction, is_directed, "Direct")))
        return;
    editor->uses_free_camera = false;
    editor_go_to_frame(editor, 0);
    const json_t *description = json_object_get(document_json(editor->document), "description");
    editor_notify(editor, NOTICE_INFO, "%s. Do it again for another edit; Undo goes back",
                  json_string_value(description));
}

void action_trim_start(Editor *editor) {
    if (editor_is_showing_source(editor)) {
        editor_mark_source(editor, MARK_IN, editor_world_time(editor));
        return;
    }
    const Clip *clip = editor_clip(editor);
    const double clip_seconds = fmin(editor_clip_seconds(editor), clip->length_seconds);
    const bool is_trimmed =
        edit_trim_clip_at(editor->document, clip, CLIP_EDGE_START, clip_seconds);
    if (editor_report_trim(editor, is_trimmed))
        editor_go_to_frame(editor, document_clip(editor->document, clip->index)->first_frame);
}

// The clip ends after the frame under the playhead.
void action_trim_end(Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const double frame_seconds = timeline_frame_seconds(editor_timeline(editor));
    const double clip_seconds =
        fmin(editor_clip_seconds(editor) + frame_seconds, clip->length_seconds);
    if (editor_is_showing_source(editor))
        editor_mark_source(editor, MARK_OUT, clip_world_time(clip, clip_seconds));
    else
        editor_report_trim(editor,
                           edit_trim_clip_at(editor->document, clip, CLIP_EDGE_END, clip_seconds));
}

void action_split_clip(Editor *editor) {
    editor_report_result(editor, edit_split_clip(editor->document, editor_clip(editor),
                                                 editor_clip_seconds(editor)));
}

void action_duplicate_clip(Editor *editor) {
    editor_report_result(editor, edit_duplicate_clip(editor->document, editor_clip(editor)));
}

void action_reverse_clip(Editor *editor) {
    editor_report_result(editor, edit_reverse_clip(editor->document, editor_clip(editor)));
}

void action_slip_clip(Editor *editor, int frame_count) {
    const double film_seconds = frame_count * timeline_frame_seconds(editor_timeline(editor));
    editor_report_trim(editor, edit_slip_clip(editor->document, editor_clip(editor), film_seconds));
}

bool action_is_keeping_cuts(const Editor *editor, int unused) {
    (void)unused;
    return editor->document && editor->document->keeps_later_cuts;
}

void action_toggle_keep_cuts(Editor *editor) {
    Document *document = editor->document;
    document->keeps_later_cuts = !document->keeps_later_cuts;
    editor_notify(editor, NOTICE_INFO,
                  document->keeps_later_cuts
                      ? "Trims and changes of speed now leave later cuts where they are"
                      : "Trims and changes of speed now move later cuts");
}

// The playhead goes with the clip.
void action_move_clip(Editor *editor, int direction) {
    const Clip *clip = editor_clip(editor);
    const double last_index = (double)editor_timeline(editor)->clips.count - 1;
    const size_t new_index = (size_t)clamp((double)clip->index + direction, 0, last_index);
    const double clip_seconds = editor_clip_seconds(editor);
    if (!editor_report_result(editor, edit_move_clip(editor->document, clip, new_index)))
        return;
    editor_seek(editor, document_clip(editor->document, new_index)->film_start + clip_seconds);
    editor_keep_playhead_in_clip(editor, new_index);
}

void action_delete_selection_or_clip(Editor *editor) {
    const TimelineHandle *handle = editor_selected_handle(editor);
    const char *noun = handle ? timeline_item_setting(handle->id.kind)->item_noun : "Clip";
    const bool is_deleted = handle ? edit_delete_handle(editor->document, handle)
                                   : edit_delete_clip(editor->document, editor_clip(editor));
    if (editor_report_result(editor, is_deleted))
        editor_notify(editor, NOTICE_INFO, "%s deleted", noun);
    editor->selection.has_handle = false;
}

void action_deselect(Editor *editor) {
    editor_close_source(editor);
    editor->selection = (Selection){0};
    editor_clear_notice(editor);
}
