// Divides the window among the panels, and draws them in order.
#include "editor/panels/workspace.h"

static const double STATUS_BAR_HEIGHT = 27, SPLITTER_THICKNESS = 5;
static const double MIN_HEIGHT_ABOVE_TIMELINE = 200, BIN_WIDTH = 150;

typedef struct {
    double default_size, min_size;
} PanelSizing;

static const PanelSizing INSPECTOR_WIDTH = {.default_size = 340, .min_size = 260};
static const PanelSizing TIMELINE_HEIGHT = {.default_size = 200, .min_size = 180};
static const PanelSizing PLOTS_TIMELINE_HEIGHT = {.default_size = 300, .min_size = 200};

// `dragged_size` is 0 until the user has chosen one.
static double panel_size(PanelSizing sizing, double dragged_size, double max_size) {
    return clamp(dragged_size > 0 ? dragged_size : sizing.default_size, sizing.min_size,
                 fmax(max_size, sizing.min_size));
}

// Draws the bar that resizes the panel below it or to its right, and returns the panel's new size.
static double draw_splitter(const char *id, UiRect rect, double size) {
    const bool is_vertical = rect.width < rect.height;
    ui_panel_begin(id, rect, UI_PANEL_CANVAS);
    const UiMouse mouse = ui_mouse_area(id, rect);
    const bool is_highlighted = mouse.is_hovering || mouse.is_held;
    const UiRect line = is_vertical ? (UiRect){rect.x + 2, rect.y, 1, rect.height}
                                    : (UiRect){rect.x, rect.y + 2, rect.width, 1};
    ui_fill_rect(line, is_highlighted ? UI_COLOR_ACCENT : UI_COLOR_BORDER, 0);
    if (is_highlighted)
        ui_set_cursor(is_vertical ? UI_CURSOR_LEFT_RIGHT : UI_CURSOR_UP_DOWN);
    ui_panel_end();
    return fmax(size - (is_vertical ? mouse.frame_delta.x : mouse.frame_delta.y), 1);
}

// Returns the area that is left for the picture.
static UiRect draw_document_panels(Workspace *workspace, Editor *editor, UiRect rect,
                                   double pixels_per_point) {
    if (workspace->view_serial != editor->view_serial)
        workspace->timeline.zoomed_seconds = 0;
    workspace->view_serial = editor->view_serial;

    const bool is_reviewing = ab_comparison_is_active(&editor->comparison);
    const bool has_plots = timeline_panel_has_plots(editor);
    double *dragged_height =
        has_plots ? &workspace->plots_timeline_height : &workspace->timeline_height;
    const double height = panel_size(has_plots ? PLOTS_TIMELINE_HEIGHT : TIMELINE_HEIGHT,
                                     *dragged_height, rect.height - MIN_HEIGHT_ABOVE_TIMELINE);
    const UiRect timeline_rect =
        rect_cut_bottom(&rect, height + timeline_panel_extra_height(editor));
    const UiRect transport_rect = rect_cut_bottom(&rect, TOOLBAR_HEIGHT);
    *dragged_height =
        draw_splitter("timeline splitter", rect_cut_bottom(&rect, SPLITTER_THICKNESS), height);

    const double width = panel_size(INSPECTOR_WIDTH, workspace->inspector_width, rect.width / 2);
    UiRect inspector_rect = rect_cut_right(&rect, width);
    workspace->inspector_width =
        draw_splitter("inspector splitter", rect_cut_right(&rect, SPLITTER_THICKNESS), width);

    // The inspector comes first. A click on the timeline that ends typing in a field then changes
    // the clip that the field was for, and only afterwards moves the playhead.
    if (is_reviewing)
        review_panel_draw(&workspace->review_panel, &workspace->viewport, editor, &inspector_rect);
    if (editor_is_showing_source(editor))
        source_panel_draw(editor, inspector_rect);
    else if (inspector_rect.height > 0)
        inspector_draw(&workspace->inspector, editor, inspector_rect);
    if (!is_reviewing)
        bin_panel_draw(&workspace->timeline.thumbnail_textures, editor,
                       rect_cut_left(&rect, BIN_WIDTH));
    timeline_panel_draw(&workspace->timeline, editor, timeline_rect,
                        review_panel_visible_plots(&workspace->review_panel));
    transport_bar_draw(editor, transport_rect);
    view_toolbar_draw(editor, rect_cut_top(&rect, TOOLBAR_HEIGHT));
    const UiRect viewport_rect = {rect.x + 6, rect.y, fmax(rect.width - 10, 2),
                                  fmax(rect.height - 4, 2)};
    viewport_draw(&workspace->viewport, editor, viewport_rect, pixels_per_point);
    return rect;
}

void workspace_draw(Workspace *workspace, Editor *editor, UiRect rect, double pixels_per_point) {
    if (workspace->has_deferred_action) {
        editor_clear_notice(editor);
        ui_end_typing();
    }
    rect_cut_top(&rect, menu_bar_draw(editor));
    const UiRect status_rect = rect_cut_bottom(&rect, STATUS_BAR_HEIGHT);
    if (editor->document)
        rect = draw_document_panels(workspace, editor, rect, pixels_per_point);
    else
        welcome_draw(editor, rect);
    status_bar_draw(editor, status_rect);
    if (editor->dialog == DIALOG_NONE)
        notice_banner_draw(editor, rect);
    // What a dialog does is no part of the last drag, even if no click has come since.
    if (editor->document)
        editor->document->gesture = 0;
    dialog_draw(&workspace->dialog, editor);
    // If the field's value was refused, the action is dropped, so that the error stays visible.
    if (workspace->has_deferred_action && !editor_has_notice(editor, NOTICE_ERROR))
        action_run(workspace->deferred_action, editor);
    workspace->has_deferred_action = false;
}

void workspace_free(Workspace *workspace) {
    viewport_free(&workspace->viewport);
    timeline_panel_free(&workspace->timeline);
    dialog_state_free(&workspace->dialog);
}
