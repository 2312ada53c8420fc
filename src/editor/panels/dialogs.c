// The editor's dialogs. Each function that draws one begins it, and dialog_draw ends it.
#include <SDL_clipboard.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "editor/panels/panels.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"

static const double QUESTION_WIDTH = 480, FILE_DIALOG_WIDTH = 620, SHORTCUTS_WIDTH = 1040;
static const double BUTTON_WIDTH = 110, BUTTON_GAP = 6;
// Of the list of files in each dialog.
static const double OPEN_LIST_HEIGHT = 300, SAVE_LIST_HEIGHT = 260, EXPORT_LIST_HEIGHT = 150;

// The first of each list is the default.
static const char *const SHOT_EXTENSIONS[] = {".json", NULL};
static const char *const STILL_EXTENSIONS[] = {".png", NULL};
static const char *const VIDEO_EXTENSIONS[] = {".mp4", ".mov", ".mkv", NULL};

typedef enum { ANSWER_NONE, ANSWER_ACCEPT, ANSWER_DISCARD, ANSWER_CANCEL } DialogAnswer;

// The labels of a dialog's buttons. A button that it lacks is NULL.
typedef struct {
    const char *accept, *discard, *cancel;
} DialogButtons;

// Enter presses the accepting button, and Escape the cancelling one.
static DialogAnswer draw_buttons(const DialogState *state, DialogButtons buttons) {
    DialogAnswer answer = ANSWER_NONE;
    if (state->was_enter_pressed)
        answer = ANSWER_ACCEPT;
    else if (state->was_escape_pressed)
        answer = ANSWER_CANCEL;
    const char *const labels[] = {[ANSWER_ACCEPT] = buttons.accept,
                                  [ANSWER_DISCARD] = buttons.discard,
                                  [ANSWER_CANCEL] = buttons.cancel};
    double x_from_right = BUTTON_GAP; // it ends up negative, as ui_same_line_at takes it
    for (DialogAnswer button = ANSWER_ACCEPT; button <= ANSWER_CANCEL; button++) {
        if (labels[button])
            x_from_right -= BUTTON_WIDTH + BUTTON_GAP;
    }
    ui_vertical_space(8);
    ui_text(UI_COLOR_DIM_TEXT, ""); // starts the line
    for (DialogAnswer button = ANSWER_ACCEPT; button <= ANSWER_CANCEL; button++) {
        if (!labels[button])
            continue;
        ui_same_line_at(x_from_right);
        if (ui_button(labels[button], BUTTON_WIDTH, button == ANSWER_ACCEPT))
            answer = button;
        x_from_right += BUTTON_WIDTH + BUTTON_GAP;
    }
    return answer;
}

static void draw_error(const Editor *editor) {
    if (editor_has_notice(editor, NOTICE_ERROR))
        ui_paragraph(UI_COLOR_RED, editor->notice.text);
}

// ---- Dialogs that choose a file

// Starts the browser beside the shot file, or else in the working folder.
static void start_browser(DialogState *state, const Editor *editor, const char *name) {
    const Document *document = editor->document;
    char *path = os_path_beside(document && document->path ? document->path : "", name);
    file_browser_start(&state->file_browser, path);
    free(path);
}

// Suggests the name of the shot or the replay, with `suffix` in place of its extension.
static void suggest_name(DialogState *state, const Editor *editor, const char *suffix) {
    const char *source_name = os_path_base_name(document_source_path(editor->document));
    const char *dot = strrchr(source_name, '.');
    const size_t stem_length = dot ? (size_t)(dot - source_name) : strlen(source_name);
    char *name = rt_format("%.*s%s", (int)stem_length, source_name, suffix);
    start_browser(state, editor, name);
    free(name);
}

static void draw_open_dialog(DialogState *state, Editor *editor) {
    ui_dialog_begin("Open a replay or a shot", FILE_DIALOG_WIDTH);
    const bool was_double_clicked = file_browser_draw(&state->file_browser, NULL, OPEN_LIST_HEIGHT);
    const DialogAnswer answer =
        draw_buttons(state, (DialogButtons){.accept = "Open", .cancel = "Cancel"});
    if (answer == ANSWER_CANCEL) {
        editor_dismiss_dialog(editor);
        return;
    }
    if (answer != ANSWER_ACCEPT && !was_double_clicked)
        return;
    if (file_browser_enter_typed_folder(&state->file_browser))
        return;
    char *path = file_browser_path(&state->file_browser);
    editor_request_open(editor, path, /*is_example=*/false);
    free(path);
}

// The browser's path, with `default_extension` added if it has none. For free().
static char *chosen_output_path(const DialogState *state, const char *default_extension) {
    char *typed_path = file_browser_path(&state->file_browser);
    const char *dot = strrchr(os_path_base_name(typed_path), '.');
    const bool has_extension = dot && isalpha((unsigned char)dot[1]);
    char *path = rt_format("%s%s", typed_path, has_extension ? "" : default_extension);
    free(typed_path);
    return path;
}

// A file that a dialog is about to write.
typedef struct {
    const char *path;
    const char *accept_label;
    bool was_double_clicked;   // which accepts it, as the button does
    const char *document_path; // a file that may be replaced without a warning; or NULL
} OutputChoice;

// Draws the buttons, and returns whether to write now. Replacing a file takes a second press.
static bool confirm_output(DialogState *state, Editor *editor, OutputChoice choice) {
    const bool is_warned =
        state->path_to_replace && strcmp(state->path_to_replace, choice.path) == 0;
    if (is_warned)
        ui_paragraph(UI_COLOR_YELLOW, "There is a file of that name already.");
    draw_error(editor);
    const DialogButtons buttons = {.accept = is_warned ? "Replace" : choice.accept_label,
                                   .cancel = "Cancel"};
    const DialogAnswer answer = draw_buttons(state, buttons);
    if (answer == ANSWER_CANCEL)
        editor_dismiss_dialog(editor);
    if (answer != ANSWER_ACCEPT && !choice.was_double_clicked)
        return false;
    if (file_browser_enter_typed_folder(&state->file_browser))
        return false;
    if (is_warned || !os_is_file(choice.path) ||
        (choice.document_path && os_is_same_file(choice.path, choice.document_path)))
        return true;
    free(state->path_to_replace);
    state->path_to_replace = rt_copy_text(choice.path);
    return false;
}

static void draw_save_dialog(DialogState *state, Editor *editor) {
    ui_dialog_begin("Save the shot", FILE_DIALOG_WIDTH);
    const bool was_double_clicked =
        file_browser_draw(&state->file_browser, SHOT_EXTENSIONS, SAVE_LIST_HEIGHT);
    char *path = chosen_output_path(state, SHOT_EXTENSIONS[0]);
    const OutputChoice choice = {.path = path,
                                 .accept_label = "Save",
                                 .was_double_clicked = was_double_clicked,
                                 .document_path = editor->document->path};
    if (confirm_output(state, editor, choice))
        editor_save(editor, path);
    free(path);
}

static void draw_command_line(Editor *editor, BackgroundExportRequest request) {
    const Document *document = editor->document;
    if (!document->path || document->has_command_line_settings || document_is_dirty(document)) {
        if (ui_button("Save the shot", 0, false)) {
            editor->next_dialog = editor->dialog;
            editor_save(editor, NULL);
        }
        ui_same_line();
        ui_text(UI_COLOR_DIM_TEXT, "to get a command line that makes the same file");
        return;
    }
    char *command_line = background_export_command_line(document, request);
    if (ui_button("Copy", 0, false) && SDL_SetClipboardText(command_line) == 0)
        editor_notify(editor, NOTICE_INFO, "The command line is on the clipboard");
    ui_same_line();
    ui_paragraph(UI_COLOR_DIM_TEXT, command_line);
    free(command_line);
}

static void draw_export_settings(Editor *editor, bool is_still) {
    json_t *film_json = document_merge_film_settings(editor->document);
    const SettingsTarget film = {.editor = editor, .merged_json = film_json};
    setting_control_draw(film, shot_setting_find("output.size"), "size");
    setting_control_draw(film, shot_setting_find("blur.quality"), "blur");
    if (!is_still)
        setting_control_draw(film, shot_setting_find("output.fps"), "frames a second");
    json_decref(film_json);
}

static void draw_export_dialog(DialogState *state, Editor *editor) {
    const bool is_still = editor->dialog == DIALOG_EXPORT_STILL;
    ui_dialog_begin(is_still ? "Export this frame" : "Export the film", FILE_DIALOG_WIDTH);
    draw_export_settings(editor, is_still);
    ui_separator();
    const char *const *extensions = is_still ? STILL_EXTENSIONS : VIDEO_EXTENSIONS;
    const bool was_double_clicked =
        file_browser_draw(&state->file_browser, extensions, EXPORT_LIST_HEIGHT);
    char *path = chosen_output_path(state, extensions[0]);
    const BackgroundExportRequest request = {.output_path = path,
                                             .is_still = is_still,
                                             .frame = editor->playhead.frame,
                                             .device = editor->preview.device};
    draw_command_line(editor, request);
    const OutputChoice choice = {
        .path = path, .accept_label = "Export", .was_double_clicked = was_double_clicked};
    if (confirm_output(state, editor, choice)) {
        const bool has_started = background_export_start(
            &editor->background_export, editor->document, request, &editor->report);
        if (editor_report_result(editor, has_started))
            editor_dismiss_dialog(editor);
    }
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
    draw_error(editor);
    const DialogAnswer answer = draw_buttons(
        state, (DialogButtons){.accept = "Save", .discard = "Discard", .cancel = "Cancel"});
    if (answer == ANSWER_ACCEPT)
        editor_save(editor, NULL);
    else if (answer == ANSWER_DISCARD)
        editor_confirm_close(editor);
    else if (answer == ANSWER_CANCEL)
        editor_dismiss_dialog(editor);
}

// If the export ends while this dialog is open, the editor quits, unless the export has failed.
static void draw_export_running_dialog(DialogState *state, Editor *editor) {
    begin_question("Stop the export?", "%s is not finished, and will not be written if you quit.",
                   editor->background_export.output_path);
    const DialogAnswer answer =
        draw_buttons(state, (DialogButtons){.accept = "Quit", .cancel = "Carry on"});
    if (answer == ANSWER_NONE && background_export_is_running(&editor->background_export))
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
    const DialogAnswer answer = draw_buttons(
        state, (DialogButtons){.accept = "Recover", .discard = "Discard", .cancel = "Later"});
    if (answer == ANSWER_ACCEPT)
        editor_recover_autosave(editor);
    else if (answer == ANSWER_DISCARD)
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
        draw_buttons(state, (DialogButtons){.accept = "Reload", .cancel = "Keep mine"});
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
        draw_buttons(state, (DialogButtons){.accept = "Allow", .cancel = "Cancel"});
    if (answer == ANSWER_ACCEPT)
        editor_allow_refused_paths(editor);
    else if (answer == ANSWER_CANCEL)
        editor_dismiss_dialog(editor);
}

static void draw_shortcuts_dialog(DialogState *state, Editor *editor) {
    ui_dialog_begin("Keys", SHORTCUTS_WIDTH);
    shortcut_list_draw();
    if (draw_buttons(state, (DialogButtons){.accept = "Close"}) != ANSWER_NONE)
        editor_dismiss_dialog(editor);
}

// ---- Any dialog

static void prepare_new_dialog(DialogState *state, Editor *editor) {
    if (editor->dialog == DIALOG_OPEN) {
        start_browser(state, editor, "");
    } else if (editor->dialog == DIALOG_SAVE) {
        suggest_name(state, editor, SHOT_EXTENSIONS[0]);
    } else if (editor->dialog == DIALOG_EXPORT_VIDEO) {
        suggest_name(state, editor, VIDEO_EXTENSIONS[0]);
    } else if (editor->dialog == DIALOG_EXPORT_STILL) {
        char suffix[48];
        snprintf(suffix, sizeof suffix, "-%04" PRId64 ".png", editor->playhead.frame);
        suggest_name(state, editor, suffix);
    }
    if (editor_has_notice(editor, NOTICE_ERROR))
        editor_clear_notice(editor);
    free(state->path_to_replace);
    state->path_to_replace = NULL;
}

void dialog_draw(DialogState *state, Editor *editor) {
    static void (*const draw_functions[DIALOG_COUNT])(DialogState *, Editor *) = {
        [DIALOG_SHORTCUTS] = draw_shortcuts_dialog,
        [DIALOG_OPEN] = draw_open_dialog,
        [DIALOG_SAVE] = draw_save_dialog,
        [DIALOG_EXPORT_VIDEO] = draw_export_dialog,
        [DIALOG_EXPORT_STILL] = draw_export_dialog,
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
    *state = (DialogState){0};
}
