// What the editor tells the user: hints, notices, and an export's progress.
#include <string.h>

#include "editor/panels/panels.h"
#include "os/path.h"

static const UiColor ERROR_BANNER_COLOR = 0x7a2428ffU, WARNING_BANNER_COLOR = 0x66501affU;
static const double PROGRESS_BAR_WIDTH = 160, CANCEL_BUTTON_WIDTH = 70, CONTROL_GAP = 6;

static void describe_export(const BackgroundExport *background_export, char *text, size_t size) {
    if (background_export->is_cancelled) {
        snprintf(text, size, "Cancelling");
        return;
    }
    if (background_export->total_frames <= 0) {
        snprintf(text, size, "Starting the export");
        return;
    }
    char time_left[48] = "";
    const long seconds = lround(background_export->seconds_left);
    if (seconds > 0)
        snprintf(time_left, sizeof time_left, ", %ld:%02ld left", seconds / 60, seconds % 60);
    snprintf(text, size, "Exporting %.60s: frame %.0f of %.0f%s",
             os_path_base_name(background_export->output_path), background_export->finished_frames,
             background_export->total_frames, time_left);
}

// The progress is aligned with the right edge.
static void draw_export_progress(ExportQueue *queue) {
    const BackgroundExport *background_export = &queue->items[0];
    char text[256];
    describe_export(background_export, text, sizeof text);
    if (queue->count > 1)
        snprintf(text + strlen(text), sizeof text - strlen(text), "; %zu more to come",
                 queue->count - 1);
    ui_text(UI_COLOR_DIM_TEXT, ""); // starts the line
    ui_same_line_at(
        -(ui_text_size(text).x + PROGRESS_BAR_WIDTH + CANCEL_BUTTON_WIDTH + 2 * CONTROL_GAP));
    ui_text(UI_COLOR_TEXT, text);
    ui_same_line();
    ui_progress_bar(background_export->finished_frames / fmax(background_export->total_frames, 1),
                    PROGRESS_BAR_WIDTH);
    ui_same_line();
    if (ui_button("Cancel", CANCEL_BUTTON_WIDTH, false))
        export_queue_cancel(queue, 0);
}

// An action's label in braces stands for its key.
static const char *current_hint(const Editor *editor) {
    if (!editor->document)
        return "Drop a replay or a shot on this window to open it";
    if (editor_is_showing_source(editor))
        return "{Start clip here} and {End clip here} mark a clip, or drag along the Marks lane.  "
               "{Marked clip} adds it; {Select nothing} goes back to the film";
    if (editor->uses_free_camera)
        return "Drag to orbit, right-drag to look, middle-drag to pan; WASD, Q and E fly; "
               "{Roll left} and {Roll right} roll.  {Camera key} drops a camera key, which can be "
               "dragged; {Free camera} goes back";
    if (editor_selected_body(editor) != LEVEL_BODY)
        return "{Lock on} locks on to the selected entity; {Point of interest} makes it a point of "
               "interest; {Go to selected} goes to it";
    if (editor_beats(editor))
        return "Drags snap to beats, unless Shift is held.  Ctrl+drag slips a clip or the music, "
               "or "
               "rolls a cut.  {Land event on beat} lands an event on a beat; {Tap a beat} taps "
               "beats";
    return "{Play or pause} plays.  {Start clip here} and {End clip here} trim, {Bullet time} adds "
           "bullet time.  Click an entity, or drag the picture to fly.  {Keys} lists the keys";
}

void status_bar_draw(Editor *editor, UiRect rect) {
    ui_panel_begin("status bar", rect, UI_PANEL_ROW);
    const bool has_notice = editor_has_notice(editor, NOTICE_INFO);
    if (editor->export_queue.count) {
        draw_export_progress(&editor->export_queue);
    } else if (has_notice) {
        ui_text(UI_COLOR_GREEN, editor->notice.text);
    } else {
        char *hint = keymap_expand(&editor->keymap, current_hint(editor));
        ui_text(UI_COLOR_DIM_TEXT, hint);
        free(hint);
    }
    ui_panel_end();
}

void notice_banner_draw(Editor *editor, UiRect rect) {
    const bool is_error = editor_has_notice(editor, NOTICE_ERROR);
    if (!is_error && !editor_has_notice(editor, NOTICE_WARNING))
        return;
    if (ui_banner(rect, is_error ? ERROR_BANNER_COLOR : WARNING_BANNER_COLOR, editor->notice.text))
        editor_clear_notice(editor);
}
