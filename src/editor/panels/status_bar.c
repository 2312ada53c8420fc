// What the editor has to say: hints, news, errors and an export's progress.
#include "editor/panels/panels.h"
#include "io/read.h"

static void export_status(Editor *editor) {
    const BackgroundExport *exporter = &editor->exporter;
    char text[256], left[32] = "";
    long seconds = lround(exporter->seconds_left);
    if (seconds > 0)
        snprintf(left, sizeof left, ", %ld:%02ld left", seconds / 60, seconds % 60);
    snprintf(text, sizeof text, "Exporting %.60s: frame %.0f of %.0f%s",
             os_path_base_name(exporter->path), exporter->done, exporter->frames, left);
    const char *shown = exporter->is_cancelled ? "Cancelling"
                        : exporter->frames > 0 ? text
                                               : "Starting the export";
    ui_same_line_at(-ui_text_size(shown).x - 242);
    ui_text(INK_TEXT, shown);
    ui_same_line();
    ui_progress(exporter->done / fmax(exporter->frames, 1), 160);
    ui_same_line();
    if (ui_button("Cancel", 70, false))
        exporter_cancel(&editor->exporter);
}

static const char *hint_for(const Editor *editor) {
    return !editor->document ? "Drop a replay or a shot on this window to open it"
           : editor->is_free ? "Drag to orbit, right-drag to look, middle-drag to pan; WASD, Q and "
                               "E fly.  C drops a camera key; F goes back"
           : editor_entity(editor)
               ? "T locks on to the selected entity; P makes it a point of interest; G goes to it"
               : "Space plays.  I and O trim, B adds bullet time.  Click an entity, or drag the "
                 "picture to fly.  ? lists the keys";
}

void status_draw(Editor *editor, UiRect place) {
    ui_panel_begin("status", place, PANEL_ROW);
    bool has_news = *editor->notice && editor->notice_kind == NOTICE_INFO,
         exports = exporter_is_busy(&editor->exporter);
    ui_text(has_news ? INK_GREEN : INK_DIM, has_news && !exports ? editor->notice
                                            : exports            ? ""
                                                                 : hint_for(editor));
    if (exports)
        export_status(editor);
    ui_panel_end();
}

void notice_draw(Editor *editor, UiRect place) {
    if (!*editor->notice || editor->notice_kind == NOTICE_INFO)
        return;
    if (ui_banner(place, editor->notice_kind == NOTICE_ERROR ? 0x7a2428ffU : 0x66501affU,
                  editor->notice))
        *editor->notice = '\0';
}
