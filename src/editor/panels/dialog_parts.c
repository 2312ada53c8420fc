// The buttons of dialogs, and the steps of choosing a file to write.
#include "editor/panels/dialog_parts.h"

#include <ctype.h>
#include <string.h>

#include "os/file.h"
#include "os/path.h"

static const double BUTTON_WIDTH = 110, BUTTON_GAP = 6;

DialogAnswer dialog_draw_buttons(const DialogState *state, DialogButtons buttons) {
    DialogAnswer answer = ANSWER_NONE;
    if (state->was_enter_pressed)
        answer = ANSWER_ACCEPT;
    else if (state->was_escape_pressed)
        answer = ANSWER_CANCEL;
    const char *const labels[] = {[ANSWER_ACCEPT] = buttons.accept,
                                  [ANSWER_OTHER] = buttons.other,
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

void dialog_draw_error(const Editor *editor) {
    if (editor_has_notice(editor, NOTICE_ERROR))
        ui_paragraph(UI_COLOR_RED, editor->notice.text);
}

void dialog_start_browser(DialogState *state, const Editor *editor, const char *name) {
    const Document *document = editor->document;
    char *path = os_path_beside(document && document->path ? document->path : "", name);
    file_browser_start(&state->file_browser, path);
    free(path);
}

void dialog_suggest_name(DialogState *state, const Editor *editor, const char *suffix) {
    const char *source_name = os_path_base_name(document_source_path(editor->document));
    const char *dot = strrchr(source_name, '.');
    const size_t stem_length = dot ? (size_t)(dot - source_name) : strlen(source_name);
    char *name = rt_format("%.*s%s", (int)stem_length, source_name, suffix);
    dialog_start_browser(state, editor, name);
    free(name);
}

char *dialog_output_path(const DialogState *state, const char *default_extension) {
    char *typed_path = file_browser_path(&state->file_browser);
    const char *dot = strrchr(os_path_base_name(typed_path), '.');
    const bool has_extension = dot && isalpha((unsigned char)dot[1]);
    char *path = rt_format("%s%s", typed_path, has_extension ? "" : default_extension);
    free(typed_path);
    return path;
}

DialogAnswer dialog_confirm_output(DialogState *state, Editor *editor, OutputChoice choice) {
    const bool is_warned =
        state->path_to_replace && strcmp(state->path_to_replace, choice.path) == 0;
    if (is_warned)
        ui_paragraph(UI_COLOR_YELLOW,
                     "There is a file of that name already. Press again to replace it.");
    dialog_draw_error(editor);
    if (is_warned)
        choice.buttons.accept = "Replace";
    DialogAnswer answer = dialog_draw_buttons(state, choice.buttons);
    if (answer == ANSWER_CANCEL)
        editor_dismiss_dialog(editor);
    if (choice.was_double_clicked)
        answer = ANSWER_ACCEPT;
    if (answer == ANSWER_NONE || answer == ANSWER_CANCEL ||
        file_browser_enter_typed_folder(&state->file_browser))
        return ANSWER_NONE;
    if (is_warned || (!os_is_file(choice.path) && !choice.replaces_other_files) ||
        (choice.document_path && os_is_same_file(choice.path, choice.document_path)))
        return answer;
    free(state->path_to_replace);
    state->path_to_replace = rt_copy_text(choice.path);
    return ANSWER_NONE;
}
