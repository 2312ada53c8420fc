// The editor's dialogs, other than that for exports.
#include <stdarg.h>

#include "editor/panels/dialog_parts.h"
#include "os/clock.h"
#include "os/path.h"

static const double QUESTION_WIDTH = 480, SHORTCUTS_WIDTH = 1240;
static const double OPEN_LIST_HEIGHT = 300, SAVE_LIST_HEIGHT = 260; // of the list of files
static const char *const SHOT_EXTENSIONS[] = {".json", NULL};

// ---- Dialogs that choose a file

// Returns the path of the file that has been chosen, for free(); or NULL.
static char *draw_input_browser(DialogState *state, Editor *editor, const char *const *extensions,
                                const char *accept_label) {
    const bool was_double_clicked =
        file_browser_draw(&state->file_browser, extensions, OPEN_LIST_HEIGHT);
    dialog_draw_error(editor);
    const DialogAnswer answer =
        dialog_draw_buttons(state, (DialogButtons){.accept = accept_label, .cancel = "Cancel"});
    if (answer == ANSWER_CANCEL)
        editor_dismiss_dialog(editor);
    if ((answer != ANSWER_ACCEPT && !was_double_clicked) ||
        file_browser_enter_typed_folder(&state->file_browser))
        return NULL;
    state->file_browser.should_focus_name = true; // in case the file is refused
    return file_browser_path(&state->file_browser);
}

static void draw_open_dialog(DialogState *state, Editor *editor) {
    ui_dialog_begin("Open a replay or a shot", FILE_DIALOG_WIDTH);
    char *path = draw_input_browser(state, editor, NULL, "Open");
    if (path)
        editor_request_open(editor, path, /*is_example=*/false);
    free(path);
}

// It starts where the last file of its kind was, and for replays beside the first.
static void prepare_choose_file_dialog(DialogState *state, const Editor *editor) {
    const FileUse use = editor->file_request.use;
    const char *beside = state->chosen_paths[use];
    if (!beside && use == FILE_USE_REPLAY)
        beside = editor->bin.items[0].replay->paths.items[0];
    if (!beside) {
        dialog_start_browser(state, editor, "");
        return;
    }
    char *path = os_path_beside(beside, "");
    file_browser_start(&state->file_browser, path);
    free(path);
}

// It stays open if the file cannot be used.
static void draw_choose_file_dialog(DialogState *state, Editor *editor) {
    static const char *const titles[] = {[FILE_USE_REPLAY] = "Add a replay",
                                         [FILE_USE_MUSIC] = "Choose music",
                                         [FILE_USE_PICTURE] = "Add a picture",
                                         [FILE_USE_MODEL] = "Choose a model",
                                         [FILE_USE_SETTING] = "Choose a file"};
    const FileRequest request = editor->file_request;
    ui_dialog_begin(titles[request.use], FILE_DIALOG_WIDTH);
    char *path = draw_input_browser(state, editor, file_request_extensions(request), "Choose");
    if (!path)
        return;
    editor_clear_notice(editor);
    editor_use_file(editor, request, path);
    if (editor_has_notice(editor, NOTICE_ERROR)) {
        free(path);
        return;
    }
    if (editor->dialog == DIALOG_CHOOSE_FILE)
        editor_dismiss_dialog(editor);
    free(state->chosen_paths[request.use]);
    state->chosen_paths[request.use] = path;
}

static void draw_save_dialog(DialogState *state, Editor *editor) {
    ui_dialog_begin("Save the shot", FILE_DIALOG_WIDTH);
    const bool was_double_clicked =
        file_browser_draw(&state->file_browser, SHOT_EXTENSIONS, SAVE_LIST_HEIGHT);
    char *path = dialog_output_path(state, SHOT_EXTENSIONS[0]);
    const OutputChoice choice = {.path = path,
                                 .buttons = {.accept = "Save", .cancel = "Cancel"},
                                 .was_double_clicked = was_double_clicked,
                                 .document_path = editor->document->path};
    if (dialog_confirm_output(state, editor, choice) == ANSWER_ACCEPT)
        editor_save(editor, path);
    free(path);
}

// ---- Dialogs that ask a question

static void begin_question(const char *title, const char *format, ...) PRINTF_LIKE(2);

static void begin_question(const char *title, const char *format, ...) {
    char text[1400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ui_dialog_begin(title, QUESTION_WIDTH);
    ui_paragraph(UI_COLOR_TEXT, text);
}

static void draw_unsaved_changes_dialog(DialogState *state, Editor *editor) {
    begin_question("Save your changes?", "The edit of %s has changes that are not saved.",
                   os_path_base_name(document_source_path(editor->document)));
    dialog_draw_error(editor);
    const DialogAnswer answer = dialog_draw_buttons(
        state, (DialogButtons){.accept = "Save", .other = "Discard", .cancel = "Cancel"});
    if (answer == ANSWER_ACCEPT)
        editor_save(editor, NULL);
    else if (answer == ANSWER_OTHER)
        editor_confirm_close(editor);
    else if (answer == ANSWER_CANCEL)
        editor_dismiss_dialog(editor);
}

// If the export ends while this dialog is open, the editor quits, unless the export has failed.
static void draw_export_running_dialog(DialogState *state, Editor *editor) {
    begin_question("Stop the export?", "%s is not finished, and will not be written if you quit.",
                   editor->export_queue.count ? editor->export_queue.items[0].output_path : "It");
    const DialogAnswer answer =
        dialog_draw_buttons(state, (DialogButtons){.accept = "Quit", .cancel = "Carry on"});
    if (answer == ANSWER_NONE && editor->export_queue.count)
        return;
    if (answer == ANSWER_CANCEL || editor_has_notice(editor, NOTICE_ERROR))
        editor_dismiss_dialog(editor);
    else
        editor_confirm_close(editor);
}

static void draw_recover_dialog(DialogState *state, Editor *editor) {
    const AbandonedAutosave *abandoned = &editor->abandoned_autosave;
    char *date = os_format_local_time(abandoned->modified_seconds, "%Y-%m-%d at %H:%M");
    begin_question("Recover unsaved work?",
                   "The editor closed without saving changes to %s. They are from %s.",
                   abandoned_autosave_source_path(abandoned), date);
    free(date);
    const DialogAnswer answer = dialog_draw_buttons(
        state, (DialogButtons){.accept = "Recover", .other = "Discard", .cancel = "Later"});
    if (answer == ANSWER_ACCEPT)
        editor_recover_autosave(editor);
    else if (answer == ANSWER_OTHER)
        editor_discard_autosave(editor);
    else if (answer == ANSWER_CANCEL)
        editor_dismiss_dialog(editor);
}

static void draw_file_changed_dialog(DialogState *state, Editor *editor) {
    begin_question(
        "The shot has changed on disk",
        "Something else has written %s, and you have unsaved changes. Reloading can be undone.",
        editor->document->path);
    const DialogAnswer answer =
        dialog_draw_buttons(state, (DialogButtons){.accept = "Reload", .cancel = "Keep mine"});
    if (answer != ANSWER_NONE)
        editor_dismiss_dialog(editor);
    if (answer == ANSWER_ACCEPT)
        editor_reload(editor);
}

static void draw_allow_paths_dialog(DialogState *state, Editor *editor) {
    const double row_height = 24, list_padding = 40, max_list_height = 240;
    begin_question(
        "Allow files from elsewhere?",
        "The shot or replay names these, outside its own folder. What it reads can end up in "
        "your film, so allow them only if you trust whoever made it.");
    ui_list_begin(
        fmin(row_height * (double)editor->refused_paths.count + list_padding, max_list_height));
    EACH (path, editor->refused_paths)
        ui_paragraph(UI_COLOR_YELLOW, *path);
    ui_list_end();
    if (!allowed_paths_is_confined())
        ui_paragraph(UI_COLOR_DIM_TEXT,
                     "Retake remembers what you allow. `retake allow` lists it.");
    state->was_enter_pressed = false; // the Enter that chose the file must not allow these too
    const DialogAnswer answer =
        dialog_draw_buttons(state, (DialogButtons){.accept = "Allow", .cancel = "Cancel"});
    if (answer == ANSWER_ACCEPT)
        editor_allow_refused_paths(editor);
    else if (answer == ANSWER_CANCEL)
        editor_dismiss_dialog(editor);
}

static void draw_shortcuts_dialog(DialogState *state, Editor *editor) {
    ui_dialog_begin("Keys", SHORTCUTS_WIDTH);
    shortcut_list_draw(state, editor);
    if (editor->notice.text[0])
        ui_paragraph(UI_COLOR_YELLOW, editor->notice.text);
    else
        ui_paragraph(UI_COLOR_DIM_TEXT, "Click an action to give it another key.");
    const DialogAnswer answer =
        dialog_draw_buttons(state, (DialogButtons){.accept = "Close", .other = "Default keys"});
    if (answer != ANSWER_NONE)
        state->is_rebinding = false;
    if (answer == ANSWER_OTHER)
        editor_report_result(editor, keymap_reset(&editor->keymap, &editor->report));
    else if (answer != ANSWER_NONE)
        editor_dismiss_dialog(editor);
}

// ---- Any dialog

static void prepare_new_dialog(DialogState *state, Editor *editor) {
    if (editor->dialog == DIALOG_OPEN) {
        dialog_start_browser(state, editor, "");
    } else if (editor->dialog == DIALOG_SAVE) {
        dialog_suggest_name(state, editor, SHOT_EXTENSIONS[0]);
    } else if (editor->dialog == DIALOG_CHOOSE_FILE) {
        prepare_choose_file_dialog(state, editor);
    } else if (editor->dialog == DIALOG_EXPORT_VIDEO || editor->dialog == DIALOG_EXPORT_STILL) {
        export_dialog_prepare(state, editor);
    }
    if (editor_has_notice(editor, NOTICE_ERROR) || editor->dialog == DIALOG_SHORTCUTS)
        editor_clear_notice(editor);
    free(state->path_to_replace);
    state->path_to_replace = NULL;
}

void dialog_draw(DialogState *state, Editor *editor) {
    static void (*const draw_functions[DIALOG_COUNT])(DialogState *, Editor *) = {
        [DIALOG_SHORTCUTS] = draw_shortcuts_dialog,
        [DIALOG_OPEN] = draw_open_dialog,
        [DIALOG_CHOOSE_FILE] = draw_choose_file_dialog,
        [DIALOG_SAVE] = draw_save_dialog,
        [DIALOG_EXPORT_VIDEO] = export_dialog_draw,
        [DIALOG_EXPORT_STILL] = export_dialog_draw,
        [DIALOG_UNSAVED_CHANGES] = draw_unsaved_changes_dialog,
        [DIALOG_EXPORT_RUNNING] = draw_export_running_dialog,
        [DIALOG_RECOVER_AUTOSAVE] = draw_recover_dialog,
        [DIALOG_FILE_CHANGED] = draw_file_changed_dialog,
        [DIALOG_ALLOW_PATHS] = draw_allow_paths_dialog,
    };
    const Dialog dialog = editor->dialog;
    if (dialog != DIALOG_NONE) {
        if (dialog != state->last_dialog)
            prepare_new_dialog(state, editor);
        draw_functions[dialog](state, editor);
        ui_dialog_end();
    }
    state->last_dialog = dialog;
    state->was_enter_pressed = false;
    state->was_escape_pressed = false;
}

void dialog_state_free(DialogState *state) {
    file_browser_free(&state->file_browser);
    free(state->path_to_replace);
    for (FileUse use = 0; use < FILE_USE_COUNT; use++)
        free(state->chosen_paths[use]);
    *state = (DialogState){0};
}
