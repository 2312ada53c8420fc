// Opening, saving, closing and recovering documents: everything that could lose work.
#include "editor/edit/edits.h"
#include "editor/editor.h"
#include "os/path.h"
#include "shot/file_references.h"

static void replace_document(Editor *editor, Document *document) {
    editor_close_source(editor);
    preview_reset(&editor->preview);
    audio_player_reset(&editor->audio_player);
    editor_stop_review(editor);
    editor->bin.count = 0;
    editor->music.taps.count = 0;
    editor->view_serial++;
    document_destroy(editor->document);
    file_watcher_free(&editor->file_watcher);
    editor->document = document;
    editor->playhead = (Playhead){.is_looping = editor->playhead.is_looping};
    editor->selection = (Selection){0};
    editor->uses_free_camera = false;
    if (!document)
        return;
    file_watcher_poll(&editor->file_watcher, document); // records the files' present state
    editor_update(editor, 0);
}

void editor_adopt_document(Editor *editor, Document *document) {
    replace_document(editor, document);
    abandoned_autosave_free(&editor->abandoned_autosave);
    editor->abandoned_autosave = abandoned_autosave_find(
        editor->autosave.folder, document ? document_source_path(document) : NULL);
    editor->dialog = editor->abandoned_autosave.path ? DIALOG_RECOVER_AUTOSAVE : DIALOG_NONE;
}

void editor_recover_autosave(Editor *editor) {
    Document *document = abandoned_autosave_open(&editor->abandoned_autosave,
                                                 editor->import_options, &editor->report);
    if (document)
        replace_document(editor, document);
    // The old autosave is removed only once there is a new one.
    const bool is_safe = document && autosave_update(&editor->autosave, document, &editor->report);
    if (editor_report_result(editor, is_safe))
        abandoned_autosave_remove_file(&editor->abandoned_autosave);
    abandoned_autosave_free(&editor->abandoned_autosave);
    editor->dialog = document && document->is_outdated ? DIALOG_FILE_CHANGED : DIALOG_NONE;
}

void editor_discard_autosave(Editor *editor) {
    abandoned_autosave_remove_file(&editor->abandoned_autosave);
    abandoned_autosave_free(&editor->abandoned_autosave);
    editor->dialog = DIALOG_NONE;
}

static Document *open_shot_or_replay(Editor *editor, char *path) {
    if (shot_recognise(path))
        return document_open(path, NULL, NULL, editor->import_options, &editor->report);
    const StringList replay_paths = {.items = &path, .count = 1};
    return document_open(NULL, &replay_paths, NULL, editor->import_options, &editor->report);
}

static void retry_close_request(Editor *editor, const void *unused) {
    (void)unused;
    editor_confirm_close(editor);
}

static void open_requested_file(Editor *editor) {
    // What one shot's folder allows must not pass to the next shot.
    allowed_paths_clear_for_shot();
    editor_clear_notice(editor);
    rt_name_map_free(&editor->shown_warnings);
    Document *document = open_shot_or_replay(editor, editor->close_request.path_to_open);
    if (document && editor->close_request.is_example) {
        free(document->path);
        document->path = NULL;
    }
    const RetryCallback retry = {.run = retry_close_request};
    if (!editor_report_result_with_retry(editor, document != NULL, retry)) {
        // The old document stays open, with its own permissions.
        allowed_paths_clear_for_shot();
        if (editor->document && editor->document->path)
            file_references_allow_folder(editor->document->path);
        return;
    }
    autosave_remove(&editor->autosave);
    editor_adopt_document(editor, document);
}

static void clear_close_request(Editor *editor) {
    free(editor->close_request.path_to_open);
    editor->close_request = (CloseRequest){0};
}

void editor_dismiss_dialog(Editor *editor) {
    clear_close_request(editor);
    editor->dialog = editor->next_dialog;
    editor->next_dialog = DIALOG_NONE;
}

void editor_confirm_close(Editor *editor) {
    const CloseRequest *request = &editor->close_request;
    if (request->is_quit && editor->export_queue.count && editor->dialog != DIALOG_EXPORT_RUNNING) {
        editor->dialog = DIALOG_EXPORT_RUNNING;
        return;
    }
    editor->dialog = DIALOG_NONE;
    editor->has_quit = request->is_quit;
    if (request->is_quit)
        autosave_remove(&editor->autosave);
    else if (request->path_to_open)
        open_requested_file(editor);
    if (editor->dialog == DIALOG_ALLOW_PATHS)
        return; // its retry needs the request
    // A dialog that the new document has brought up stays open.
    if (editor->dialog != DIALOG_NONE)
        editor->next_dialog = editor->dialog;
    editor_dismiss_dialog(editor);
}

static void adopt_close_request(Editor *editor, CloseRequest request) {
    clear_close_request(editor);
    editor->close_request = request;
    editor->dialog = DIALOG_NONE;
    editor->next_dialog = DIALOG_NONE;
    editor->playhead.rate = 0;
    if (editor->document && document_is_dirty(editor->document))
        editor->dialog = DIALOG_UNSAVED_CHANGES;
    else
        editor_confirm_close(editor);
}

void editor_request_quit(Editor *editor) {
    adopt_close_request(editor, (CloseRequest){.is_quit = true});
}

static void use_camera_file(Editor *editor, const char *path) {
    editor_close_source(editor);
    const Clip *clip = editor_clip(editor);
    editor->dialog = DIALOG_NONE;
    editor_report_result(editor, edit_set_camera_file(editor->document,
                                                      clip_has_own_json(clip) ? clip : NULL, path));
}

void editor_request_open(Editor *editor, const char *path, bool is_example) {
    if (editor->document && is_camera_file(path))
        use_camera_file(editor, path);
    else
        adopt_close_request(
            editor, (CloseRequest){.path_to_open = rt_copy_text(path), .is_example = is_example});
}

void editor_save(Editor *editor, const char *path) {
    Document *document = editor->document;
    if (!path && !document->path) {
        editor->dialog = DIALOG_SAVE;
        return;
    }
    if (!editor_report_result(editor, document_save(document, path ? path : document->path)))
        return;
    // Polling now keeps the editor's own write from counting as a change on disk.
    if (file_watcher_poll(&editor->file_watcher, document).has_dependency_changed)
        editor_report_result(editor, document_refresh(document));
    editor_notify(editor, NOTICE_INFO, "Saved %s", document->path);
    editor_confirm_close(editor); // with no close request, this only dismisses the dialog
}

static void retry_reload(Editor *editor, const void *unused) {
    (void)unused;
    editor_reload(editor);
}

void editor_reload(Editor *editor) {
    Document *document = editor->document;
    const RetryCallback retry = {.run = retry_reload};
    if (editor_report_result_with_retry(editor, document_reload(document), retry))
        editor_notify(editor, NOTICE_INFO, "Reloaded %s, which changed on disk",
                      os_path_base_name(document->path));
}

// Returns whether any file had changed.
static bool reload_changed_files(Editor *editor) {
    Document *document = editor->document;
    const FileChanges changes = file_watcher_poll(&editor->file_watcher, document);
    if (changes.has_dependency_changed && editor_report_result(editor, document_refresh(document)))
        editor_notify(editor, NOTICE_INFO,
                      "Reloaded a preset, LUT or camera file that changed on disk");
    if (changes.has_shot_changed) {
        document->is_outdated = true;
        if (document_has_edits(document))
            editor->dialog = DIALOG_FILE_CHANGED;
        else
            editor_reload(editor);
    }
    return changes.has_shot_changed || changes.has_dependency_changed;
}

// One export's failure stays in view when the next has been written.
static void show_note(void *editor, NoteKind kind, const char *text) {
    if (!editor_has_notice(editor, NOTICE_ERROR))
        editor_notify(editor, kind == NOTE_WARNING ? NOTICE_WARNING : NOTICE_INFO, "%s", text);
}

bool editor_poll_files(Editor *editor, bool is_dragging) {
    // The editor's own report would drop an export's notes and its repeated warnings.
    Report report = {.listener = show_note, .user = editor};
    const ExportPollResult export_result = export_queue_poll(&editor->export_queue, &report);
    bool has_changed = export_result != EXPORT_POLL_UNCHANGED;
    bool has_failed = export_result == EXPORT_POLL_FAILED;
    if (editor->document && !is_dragging) {
        if (!autosave_update(&editor->autosave, editor->document, &report))
            has_failed = true;
        if (editor->dialog == DIALOG_NONE && reload_changed_files(editor))
            has_changed = true;
    }
    if (has_failed)
        editor_notify(editor, NOTICE_ERROR, "%s", report.message);
    return has_changed || has_failed;
}
