// Plots one channel of the current clip's path over time. Its keys can be dragged in time and in
// value, and a double click makes the camera come to rest at one.
#include "editor/edit/edits.h"
#include "editor/panels/timeline_panel.h"

static const double BUTTON_ROW_HEIGHT = 27, PLOT_MARGIN = 12, GRAB_POINTS = 9;
static const double POINTS_PER_SAMPLE = 4;
// A key keeps its time until it is dragged this far across.
static const double TIME_THRESHOLD_POINTS = 6;

// Each x is on the screen, and each y is the channel's value.
typedef ARRAY(UiPoint) CurveSamples;

static void draw_channel_buttons(CurveEditor *curve_editor, UiRect row) {
    for (KeyChannel channel = 0; channel < KEY_CHANNEL_COUNT; channel++) {
        const char *label = key_channel_table[channel].label;
        const UiRect button = {row.x + 6, row.y + 3, ui_text_size(label).x + 18, row.height - 6};
        if (ui_mouse_area(label, button).was_pressed)
            curve_editor->channel = channel;
        ui_fill_rect(button,
                     channel == curve_editor->channel ? UI_COLOR_SELECTED : UI_COLOR_CONTROL, 3);
        ui_draw_text((UiPoint){button.x + 9, button.y + 2}, UI_COLOR_TEXT, label);
        rect_cut_left(&row, button.width + 6);
    }
}

// An angle goes on past half a turn, by being kept near to `nearby_value`.
static double value_at(Camera *camera, double clip_seconds, KeyChannel channel,
                       double nearby_value) {
    const double value = key_channel_value(camera, clip_seconds, channel);
    if (!key_channel_table[channel].wraps || isnan(nearby_value))
        return value;
    return nearby_value + remainder(value - nearby_value, 360);
}

static CurveSamples sample_curve(const TimelinePanel *panel, const Clip *clip, Camera *camera) {
    const UiRect span =
        timeline_panel_span(panel, panel->plot_lanes, clip->film_start, clip_film_end(clip));
    CurveSamples samples = {0};
    double value = NAN;
    for (int i = 0; (i - 1) * POINTS_PER_SAMPLE < span.width; i++) {
        const double x = span.x + fmin(i * POINTS_PER_SAMPLE, span.width);
        value = value_at(camera, timeline_panel_film_time(panel, x) - clip->film_start,
                         panel->curve_editor.channel, value);
        PUSH(samples, (UiPoint){x, value});
    }
    return samples;
}

static void fit_axis(CurveEditor *curve_editor, const CurveSamples *samples) {
    double min = INFINITY, max = -INFINITY;
    EACH (sample, *samples) {
        min = fmin(min, sample->y);
        max = fmax(max, sample->y);
    }
    const double range = fmax(max - min, key_channel_table[curve_editor->channel].min_range);
    curve_editor->min = (min + max - range) / 2;
    curve_editor->max = (min + max + range) / 2;
}

static double value_y(const CurveEditor *curve_editor, UiRect plot, double value) {
    return rect_bottom(plot) -
           plot.height * (value - curve_editor->min) / (curve_editor->max - curve_editor->min);
}

// Returns the key that is under the mouse, or NULL.
static const TimelineHandle *draw_keys(const TimelinePanel *panel, const Editor *editor,
                                       const CurveSamples *samples, UiRect plot, UiPoint mouse) {
    const CurveEditor *curve_editor = &panel->curve_editor;
    const Clip *clip = editor_clip(editor);
    Camera *camera = document_camera(editor->document, clip);
    const TimelineHandle *hovered = NULL;
    EACH (handle, editor->handles) {
        if (handle->id.kind != TIMELINE_ITEM_CAMERA_KEY || handle->id.clip_index != clip->index)
            continue;
        const double x = timeline_panel_x(panel, handle->film_time);
        const size_t nearest = (size_t)clamp((x - samples->items[0].x) / POINTS_PER_SAMPLE, 0,
                                             (double)samples->count - 1);
        const double value = value_at(camera, handle->film_time - clip->film_start,
                                      curve_editor->channel, samples->items[nearest].y);
        const UiPoint point = {x, value_y(curve_editor, plot, value)};
        const UiColor color =
            handle == editor_selected_handle(editor) ? UI_COLOR_YELLOW : UI_COLOR_BLUE;
        if (camera_path_spline(camera)->waypoints[handle->id.list_index].is_eased)
            ui_fill_rect((UiRect){point.x - 5, point.y - 5, 10, 10}, color, 0);
        else
            ui_fill_circle(point, 5, color);
        char text[48];
        snprintf(text, sizeof text, "%.1f%s", value, key_channel_table[curve_editor->channel].unit);
        ui_draw_text((UiPoint){point.x + 8, fmax(point.y - 20, plot.y - PLOT_MARGIN)}, color, text);
        if (hypot(point.x - mouse.x, point.y - mouse.y) < GRAB_POINTS)
            hovered = handle;
    }
    return hovered;
}

static void drag_key(const TimelinePanel *panel, Editor *editor, UiRect plot, UiMouse mouse) {
    const CurveEditor *curve_editor = &panel->curve_editor;
    Document *document = editor->document;
    const bool was_rewound = editor_rewind_drag(editor);
    const TimelineHandle *handle =
        timeline_handles_find(&editor->handles, curve_editor->dragged_id);
    if (!handle)
        return;
    const double change =
        -mouse.drag_delta.y * (curve_editor->max - curve_editor->min) / plot.height;
    const DocumentTransaction transaction = document_begin_transaction(document);
    bool is_changed = key_channel_add(document, handle->id, curve_editor->channel, change);
    if (is_changed && fabs(mouse.drag_delta.x) > TIME_THRESHOLD_POINTS) {
        const double film_time = handle->film_time + mouse.drag_delta.x / panel->points_per_second;
        is_changed = edit_move_camera_key(
            document, handle,
            number_or(timeline_find_beat(panel, editor, mouse, film_time), film_time) -
                timeline_handle_clip(document, handle->id)->film_start);
    }
    editor_report_drag(editor,
                       document_end_transaction(document, transaction, is_changed, "Change key"),
                       was_rewound);
    editor_show_selected_handle(editor);
}

static void toggle_ease(Editor *editor, TimelineHandleId id) {
    const Clip *clip = timeline_handle_clip(editor->document, id);
    const PathSpline *spline = camera_path_spline(document_camera(editor->document, clip));
    editor_report_result(
        editor,
        edit_set_item_setting(editor->document, clip, "camera.keys", &id.list_index, "ease",
                              spline->waypoints[id.list_index].is_eased ? NULL : json_true()));
}

static void handle_mouse(TimelinePanel *panel, Editor *editor, const TimelineHandle *hovered,
                         UiRect plot, UiMouse mouse) {
    CurveEditor *curve_editor = &panel->curve_editor;
    if (hovered)
        ui_set_cursor(UI_CURSOR_ALL_DIRECTIONS);
    if (mouse.was_pressed && hovered) {
        curve_editor->is_dragging = true;
        curve_editor->dragged_id = hovered->id;
        editor_select_handle(editor, hovered->id);
        editor_show_selected_handle(editor);
        if (ui_was_double_clicked())
            toggle_ease(editor, curve_editor->dragged_id);
    } else if (curve_editor->is_dragging && mouse.is_dragging && ui_mouse_has_moved(mouse)) {
        drag_key(panel, editor, plot, mouse);
    }
}

void curve_editor_draw(TimelinePanel *panel, Editor *editor) {
    CurveEditor *curve_editor = &panel->curve_editor;
    UiRect area = panel->plot_lanes;
    timeline_panel_draw_divider(panel, area.y);
    ui_draw_text((UiPoint){panel->lane_titles_x, area.y + 5}, UI_COLOR_BLUE, "Curves");
    draw_channel_buttons(curve_editor, rect_cut_top(&area, BUTTON_ROW_HEIGHT));
    const UiMouse mouse = ui_mouse_area("curve", area);
    const UiRect plot = {area.x, area.y + PLOT_MARGIN, area.width,
                         fmax(area.height - 2 * PLOT_MARGIN, 1)};
    const Clip *clip = editor_clip(editor);
    Camera *camera = document_camera(editor->document, clip);
    if (!camera_path_spline(camera)) {
        ui_draw_text((UiPoint){plot.x + 8, plot.y}, UI_COLOR_DIM_TEXT,
                     "This clip has no camera keys. Fly to a view, and add one");
        return;
    }
    CurveSamples samples = sample_curve(panel, clip, camera);
    if (!curve_editor->is_dragging && samples.count)
        fit_axis(curve_editor, &samples);
    ui_scissor_begin(area);
    for (size_t i = 1; i < samples.count; i++) {
        const UiPoint from = samples.items[i - 1], to = samples.items[i];
        ui_draw_line((UiPoint){from.x, value_y(curve_editor, plot, from.y)},
                     (UiPoint){to.x, value_y(curve_editor, plot, to.y)}, UI_COLOR_BLUE, 1.5);
    }
    const TimelineHandle *hovered =
        samples.count ? draw_keys(panel, editor, &samples, plot, mouse.position) : NULL;
    ui_scissor_end();
    free(samples.items);
    handle_mouse(panel, editor, hovered, plot, mouse);
}
