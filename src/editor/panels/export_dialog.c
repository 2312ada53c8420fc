// The dialog that exports the film or one frame, and shows the queue of exports.
#include <SDL_clipboard.h>
#include <string.h>

#include "editor/panels/dialog_parts.h"
#include "os/path.h"

static const double LIST_HEIGHT = 130, REMOVE_BUTTON_WIDTH = 80;
// Where the label and the control of each of the two columns start.
static const double LABEL_XS[] = {20, 330}, CONTROL_XS[] = {84, 402}, CONTROL_WIDTH = 198;

static const char *const STILL_EXTENSIONS[] = {".png", NULL};
static const char *const FILM_EXTENSIONS[] = {".mp4", ".mov", ".mkv", ".webm",
                                              ".gif", ".wav", NULL};

void export_dialog_prepare(DialogState *state, const Editor *editor) {
    const bool is_still = editor->dialog == DIALOG_EXPORT_STILL;
    if (state->last_dialog != DIALOG_SAVE) // which it has opened, and has now come back from
        state->export_choices =
            (ExportChoices){.range = is_still ? EXPORT_ONE_FRAME : EXPORT_WHOLE_FILM,
                            .frame = editor->playhead.frame};
    char *suffix = export_choices_suffix(&state->export_choices);
    dialog_suggest_name(state, editor, suffix);
    free(suffix);
}

// The name keeps its stem, and gets the ending that goes with the new choices.
static void choose(DialogState *state, ExportChoice choice, size_t index) {
    char *name = state->file_browser.typed_name;
    char *old_suffix = export_choices_suffix(&state->export_choices);
    export_choices_choose(&state->export_choices, choice, index);
    char *suffix = export_choices_suffix(&state->export_choices);
    if (strcmp(suffix, old_suffix) != 0) {
        char *dot = strrchr(name, '.');
        if (g_str_has_suffix(name, old_suffix))
            name[strlen(name) - strlen(old_suffix)] = '\0';
        else if (dot && dot >= os_path_base_name(name))
            *dot = '\0';
        g_strlcat(name, suffix, sizeof state->file_browser.typed_name);
    }
    free(suffix);
    free(old_suffix);
}

static void draw_label(const char *label, int column) {
    if (column > 0)
        ui_same_line_at(LABEL_XS[column]);
    ui_text(UI_COLOR_TEXT, label);
    ui_same_line_at(CONTROL_XS[column]);
    ui_set_next_width(CONTROL_WIDTH);
}

static void draw_choice(DialogState *state, ExportChoice choice, const char *label, int column) {
    const size_t chosen = state->export_choices.chosen[choice];
    ui_push_id(label);
    draw_label(label, column);
    if (ui_combo_begin(export_choice_label(choice, chosen))) {
        for (size_t i = 0; export_choice_label(choice, i); i++) {
            if (ui_selectable(export_choice_label(choice, i), i == chosen))
                choose(state, choice, i);
        }
        ui_combo_end();
    }
    ui_pop_id();
}

static void choose_seconds(ExportChoices *choices, double start, double end) {
    choices->range = EXPORT_SECONDS;
    choices->seconds[0] = start;
    choices->seconds[1] = end;
}

static void draw_range(ExportChoices *choices, Editor *editor) {
    const Clip *clip = editor_clip(editor);
    const double film_seconds = timeline_length_seconds(editor_timeline(editor));
    ui_push_id("range");
    draw_label("Range", 1);
    if (ui_combo_begin(choices->range == EXPORT_WHOLE_FILM ? "Whole film" : "Part of the film")) {
        if (ui_selectable("Whole film", false))
            choices->range = EXPORT_WHOLE_FILM;
        if (ui_selectable("This clip", false))
            choose_seconds(choices, clip->film_start, clip_film_end(clip));
        if (ui_selectable("From the playhead", false))
            choose_seconds(choices, editor_film_time(editor), film_seconds);
        if (ui_selectable("Up to the playhead", false))
            choose_seconds(choices, 0, editor_film_time(editor));
        ui_combo_end();
    }
    ui_pop_id();
}

static void draw_choices(DialogState *state, Editor *editor) {
    ExportChoices *choices = &state->export_choices;
    draw_choice(state, EXPORT_CHOICE_SHAPE, "Shape", 0);
    draw_choice(state, EXPORT_CHOICE_SIZE, "Size", 1);
    draw_choice(state, EXPORT_CHOICE_BLUR, "Blur", 0);
    if (choices->range == EXPORT_ONE_FRAME)
        return;
    draw_choice(state, EXPORT_CHOICE_FRAME_RATE, "Frame rate", 1);
    draw_choice(state, EXPORT_CHOICE_FORMAT, "Format", 0);
    draw_range(choices, editor);
    if (ui_checkbox("Also write game and music stems", choices->writes_stems))
        choices->writes_stems = !choices->writes_stems;
    if (choices->range != EXPORT_SECONDS)
        return;
    draw_label("Seconds", 1);
    double seconds[2] = {choices->seconds[0], choices->seconds[1]};
    const UiNumbersResult result = ui_drag_numbers(
        seconds, 2, 0.02, 0, timeline_length_seconds(editor_timeline(editor)), "%.2f");
    if (result == UI_NUMBERS_CHANGED)
        choose_seconds(choices, seconds[0], seconds[1]);
    else if (result == UI_NUMBERS_MISTYPED)
        editor_notify(editor, NOTICE_ERROR, "The seconds are numbers, such as 1.5");
}

static void draw_summary(const ExportChoices *choices, const Timeline *timeline) {
    const OutputSettings output = export_choices_output(choices, timeline);
    char text[96];
    snprintf(text, sizeof text, "%dx%d at %.4g frames a second", output.size.width,
             output.size.height, (double)output.fps.numerator / output.fps.denominator);
    ui_text(UI_COLOR_DIM_TEXT, text);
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

static void draw_queue(ExportQueue *queue) {
    for (size_t i = 0; i < queue->count; i++) {
        const BackgroundExport *queued = &queue->items[i];
        char text[256];
        if (queued->unsent_shot)
            snprintf(text, sizeof text, "%s: waiting", os_path_base_name(queued->output_path));
        else
            snprintf(text, sizeof text, "%s: %.0f%%", os_path_base_name(queued->output_path),
                     100 * queued->finished_frames / fmax(queued->total_frames, 1));
        ui_push_index(i);
        ui_text(UI_COLOR_GREEN, text);
        ui_same_line_at(-REMOVE_BUTTON_WIDTH);
        if (ui_button("Remove", REMOVE_BUTTON_WIDTH, false))
            export_queue_cancel(queue, i);
        ui_pop_id();
    }
}

void export_dialog_draw(DialogState *state, Editor *editor) {
    const bool is_still = editor->dialog == DIALOG_EXPORT_STILL;
    ui_dialog_begin(is_still ? "Export this frame" : "Export the film", FILE_DIALOG_WIDTH);
    draw_choices(state, editor);
    draw_summary(&state->export_choices, editor_timeline(editor));
    ui_separator();
    const bool was_double_clicked = file_browser_draw(
        &state->file_browser, is_still ? STILL_EXTENSIONS : FILM_EXTENSIONS, LIST_HEIGHT);
    char *suffix = export_choices_suffix(&state->export_choices);
    char *path = dialog_output_path(state, strchr(suffix, '%') ? suffix : strrchr(suffix, '.'));
    const BackgroundExportRequest request = {
        .output_path = path, .choices = state->export_choices, .device = editor->preview.device};
    draw_command_line(editor, request);
    draw_queue(&editor->export_queue);
    const OutputChoice choice = {
        .path = path,
        .replaces_other_files =
            export_choices_replace_files(&state->export_choices, editor_timeline(editor), path),
        .buttons = {.accept = "Export", .other = "Add to queue", .cancel = "Close"},
        .was_double_clicked = was_double_clicked};
    const DialogAnswer answer = dialog_confirm_output(state, editor, choice);
    if (answer != ANSWER_NONE) {
        const bool is_queued =
            export_queue_add(&editor->export_queue, editor->document, request, &editor->report);
        if (editor_report_result(editor, is_queued) && answer == ANSWER_ACCEPT)
            editor_dismiss_dialog(editor);
    }
    free(path);
    free(suffix);
}
