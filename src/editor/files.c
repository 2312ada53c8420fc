// Opening, saving, leaving and recovering: all that could lose work.
#include "editor/edit/edits.h"
#include "editor/editor.h"
#include "io/read.h"
#include "shot/file_references.h"

static void use_document(Editor *editor, Document *document) {
    monitor_close(&editor->monitor);
    editor_review(editor, false);
    document_destroy(editor->document);
    watch_free(&editor->watch);
    editor->document = document;
    editor->playhead = (Playhead){.loops = editor->playhead.loops};
    editor->selection = (Selection){0};
    editor->is_free = false;
    if (!document)
        return;
    watch_look(&editor->watch, document);
    editor_update(editor, 0);
}

void editor_adopt(Editor *editor, Document *document) {
    use_document(editor, document);
    remains_free(&editor->remains, false);
    editor->remains = remains_find(&editor->recovery, document ? document_source(document) : NULL);
    editor->dialog = editor->remains.path ? DIALOG_RECOVER : DIALOG_NONE;
}

void editor_recover(Editor *editor, bool wanted) {
    Document *document =
        wanted ? remains_open(&editor->remains, editor->import, &editor->report) : NULL;
    if (document)
        use_document(editor, document);
    // The old copy goes only once there is a new one.
    bool is_done =
        !wanted ||
        editor_did(editor, document && recovery_keep(&editor->recovery, document, &editor->report));
    remains_free(&editor->remains, is_done);
    editor->dialog = document && document->is_outdated ? DIALOG_CHANGED : DIALOG_NONE;
}

static void go_ahead_again(Editor *editor, const void *unused) {
    (void)unused;
    editor_go_ahead(editor);
}

// What one shot's folder allows must not pass to the next shot.
static void open_intended(Editor *editor) {
    allowed_paths_clear_for_shot();
    char *path = editor->intent.path;
    bool is_shot = shot_recognise(path);
    *editor->notice = '\0';
    rt_name_map_free(&editor->warned);
    Document *document = document_open(is_shot ? path : NULL, &(StringList){&path, !is_shot}, NULL,
                                       editor->import, &editor->report);
    if (document && editor->intent.is_example) {
        free(document->path);
        document->path = NULL;
    }
    if (!editor_did_or_asks(editor, document != NULL, (Retry){.run = go_ahead_again})) {
        allowed_paths_clear_for_shot();
        if (editor->document && editor->document->path)
            file_references_allow_folder(editor->document->path);
        return;
    }
    recovery_keep(&editor->recovery, NULL, &editor->report);
    editor_adopt(editor, document);
}

void editor_stay(Editor *editor) {
    free(editor->intent.path);
    editor->intent = (Intent){0};
    editor->dialog = editor->after_save;
    editor->after_save = DIALOG_NONE;
}

void editor_go_ahead(Editor *editor) {
    if (editor->intent.quits && exporter_is_busy(&editor->exporter) &&
        editor->dialog != DIALOG_EXPORTING) {
        editor->dialog = DIALOG_EXPORTING;
        return;
    }
    editor->dialog = DIALOG_NONE;
    editor->has_quit = editor->intent.quits;
    if (editor->has_quit)
        recovery_keep(&editor->recovery, NULL, &editor->report);
    else if (editor->intent.path)
        open_intended(editor);
    if (editor->dialog == DIALOG_ALLOW)
        return; // the intent is still needed
    editor->after_save = editor->dialog ? editor->dialog : editor->after_save;
    editor_stay(editor);
}

void editor_intend(Editor *editor, bool quits, const char *path, bool is_example) {
    if (path && editor->document &&
        (os_path_has_extension(path, ".chan") || os_path_has_extension(path, ".cam"))) {
        const Clip *clip = editor_clip(editor);
        editor->dialog = DIALOG_NONE;
        editor_did(editor,
                   edit_camera_file(editor->document, clip->source_json ? clip : NULL, path));
        return;
    }
    char *own = path ? rt_copy_text(path) : NULL;
    editor->after_save = DIALOG_NONE;
    editor_stay(editor);
    editor->intent = (Intent){quits, own, is_example};
    editor->playhead.rate = 0;
    if (editor->document && document_is_dirty(editor->document))
        editor->dialog = DIALOG_UNSAVED;
    else
        editor_go_ahead(editor);
}

void editor_save(Editor *editor, const char *path) {
    Document *document = editor->document;
    if (!path && !document->path) {
        editor->dialog = DIALOG_SAVE;
        return;
    }
    if (!editor_did(editor, document_save(document, path ? path : document->path)))
        return;
    if (watch_look(&editor->watch, document).others)
        editor_did(editor, document_refresh(document));
    editor_tell(editor, NOTICE_INFO, "Saved %s", document->path);
    editor_go_ahead(editor);
}

static void hear_export(void *editor, NoteKind kind, const char *text) {
    editor_tell(editor, kind == NOTE_WARNING ? NOTICE_WARNING : NOTICE_INFO, "%s", text);
}

static void reload_again(Editor *editor, const void *unused) {
    (void)unused;
    editor_reload(editor);
}

void editor_reload(Editor *editor) {
    Document *document = editor->document;
    if (editor_did_or_asks(editor, document_reload(document), (Retry){.run = reload_again}))
        editor_tell(editor, NOTICE_INFO, "Reloaded %s, which changed on disk",
                    os_path_base_name(document->path));
}

static bool reload_changes(Editor *editor) {
    Document *document = editor->document;
    FileChanges changes = watch_look(&editor->watch, document);
    if (changes.others && editor_did(editor, document_refresh(document)))
        editor_tell(editor, NOTICE_INFO,
                    "Reloaded a preset, LUT or camera file that changed on disk");
    document->is_outdated |= changes.shot;
    if (changes.shot && document_has_edits(document))
        editor->dialog = DIALOG_CHANGED;
    else if (changes.shot)
        editor_reload(editor);
    return changes.shot || changes.others;
}

bool editor_tend_files(Editor *editor, bool may_change) {
    Report heard = {.listener = hear_export, .user = editor};
    bool failed = false, is_news = exporter_update(&editor->exporter, &failed, &heard);
    if (editor->document && may_change) {
        failed |= !recovery_keep(&editor->recovery, editor->document, &heard);
        is_news |= !editor->dialog && reload_changes(editor);
    }
    if (failed)
        editor_tell(editor, NOTICE_ERROR, "%s", heard.message);
    return is_news || failed;
}
