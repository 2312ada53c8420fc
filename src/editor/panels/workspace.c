#include "editor/panels/workspace.h"

static const double USUAL_INSPECTOR = 340, SPLITTER = 5;
static const double USUAL_TIMELINE[] = {156, 300}, LEAST_TIMELINE[] = {135, 200};

// Gives how far it has been dragged.
static double splitter(const char *name, UiRect place) {
    bool is_upright = place.width < place.height;
    ui_panel_begin(name, place, PANEL_BARE);
    UiMouse pointer = ui_area(name, place);
    bool is_lit = pointer.is_over || pointer.is_held;
    ui_fill(is_upright ? (UiRect){place.x + 2, place.y, 1, place.height}
                       : (UiRect){place.x, place.y + 2, place.width, 1},
            is_lit ? INK_ACCENT : INK_LINE, 0);
    if (is_lit)
        ui_cursor(is_upright ? CURSOR_ACROSS : CURSOR_UP_DOWN);
    ui_panel_end();
    return is_upright ? pointer.moved.x : pointer.moved.y;
}

// The inspector is first, so that a field which a click elsewhere leaves still goes to its own
// clip.
static UiRect parts_draw(Workspace *desk, Editor *editor, UiRect rest, double pixels) {
    if (desk->opened != editor->document->opened)
        desk->timeline.span = 0;
    desk->opened = editor->document->opened;
    bool reviews = editor->trial.a;
    double *wanted = &desk->timeline_heights[reviews], least = LEAST_TIMELINE[reviews];
    double height = clamp(*wanted > 0 ? *wanted : USUAL_TIMELINE[reviews], least,
                          fmax(rest.height - 200, least));
    double width = clamp(desk->inspector_width > 0 ? desk->inspector_width : USUAL_INSPECTOR, 260,
                         fmax(rest.width / 2, 260));
    UiRect timeline = cut_bottom(&rest, height), transport = cut_bottom(&rest, 33);
    *wanted = fmax(height - splitter("across", cut_bottom(&rest, SPLITTER)), 1);
    UiRect inspector = cut_right(&rest, width);
    desk->inspector_width = fmax(width - splitter("upright", cut_right(&rest, SPLITTER)), 1);
    if (reviews)
        feel_draw(&desk->feel, &desk->viewport, editor, &inspector);
    if (inspector.height > 0)
        inspector_draw(&desk->inspector, editor, inspector);
    timeline_draw(&desk->timeline, editor, timeline, feel_plots(&desk->feel));
    transport_draw(editor, transport);
    view_bar_draw(editor, cut_top(&rest, 33));
    viewport_draw(&desk->viewport, editor,
                  (UiRect){rest.x + 6, rest.y, fmax(rest.width - 10, 2), fmax(rest.height - 4, 2)},
                  pixels);
    return rest;
}

void desk_draw(Workspace *desk, Editor *editor, UiRect rest, double pixels) {
    if (desk->pending) {
        *editor->notice = '\0';
        ui_leave_field();
    }
    cut_top(&rest, menus_draw(editor));
    UiRect status = cut_bottom(&rest, 27);
    if (editor->document)
        rest = parts_draw(desk, editor, rest, pixels);
    else
        welcome_draw(editor, rest);
    status_draw(editor, status);
    if (!editor->dialog)
        notice_draw(editor, rest);
    dialogs_draw(&desk->dialogs, editor);
    // A value that was refused is not to be passed over in silence.
    if (desk->pending && !(*editor->notice && editor->notice_kind == NOTICE_ERROR))
        action_run(desk->pending, editor);
    desk->pending = NULL;
}

void desk_free(Workspace *desk) {
    free(desk->viewport.controls.items);
    timeline_view_free(&desk->timeline);
    free(desk->dialogs.replacing);
    browser_free(&desk->dialogs.browser);
}
