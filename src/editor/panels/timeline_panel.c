// Lays out the timeline's lanes, zooms and scrolls them, and draws the ruler and the playhead.
#include "editor/panels/timeline_panel.h"

static const double LANE_TITLES_WIDTH = 66, SIDE_MARGIN = 8;
static const double RULER_HEIGHT = 22, CLIP_LANE_HEIGHT = 44, MUSIC_LANE_HEIGHT = 30;
// Plots take the room of the titles and the music, and some of the clips' and the curves'.
static const double LOW_CLIP_LANE_HEIGHT = 30, LOW_CURVE_LANE_HEIGHT = 44;
static const double MIN_RULER_STEP_POINTS = 70;

static const double WHOLE_FILM_MARGIN_FACTOR = 1.04, ZOOM_FACTOR_PER_STEP = 1.4;
static const double MIN_VISIBLE_FRAMES = 6;
// As shares of the visible time.
static const double SCROLL_PER_WHEEL_STEP = 0.1, PLAYHEAD_LEFT_MARGIN = 0.1;

// ---- Layout, zoom and scrolling

bool timeline_panel_has_plots(const Editor *editor) {
    return ab_comparison_is_active(&editor->comparison) ||
           (editor->display_options[DISPLAY_CURVE_EDITOR] && !editor_is_showing_source(editor));
}

static double extra_title_height(const Editor *editor) {
    int last_row = 0;
    EACH (handle, editor->handles)
        last_row = MAX(last_row, handle->title_row);
    return timeline_panel_has_plots(editor) ? 0 : last_row * THIN_LANE_HEIGHT;
}

double timeline_panel_extra_height(const Editor *editor) {
    return extra_title_height(editor) + timeline_players_height(editor);
}

// A lane that is not shown has no height.
static void lay_out_lanes(TimelinePanel *panel, const Editor *editor, UiRect rect) {
    const bool has_plots = timeline_panel_has_plots(editor);
    const bool is_source = editor_is_showing_source(editor);
    const bool shows_all_lanes = !has_plots && !is_source;
    panel->lane_titles_x = rect.x + 10;
    rect.x += LANE_TITLES_WIDTH;
    rect.width -= LANE_TITLES_WIDTH + SIDE_MARGIN;
    panel->all_lanes = rect;
    panel->ruler_lane = rect_cut_top(&rect, RULER_HEIGHT);
    panel->title_lane =
        rect_cut_top(&rect, shows_all_lanes ? THIN_LANE_HEIGHT + extra_title_height(editor) : 0);
    panel->clip_lane = rect_cut_top(&rect, has_plots ? LOW_CLIP_LANE_HEIGHT : CLIP_LANE_HEIGHT);
    panel->music_lane = rect_cut_top(&rect, shows_all_lanes ? MUSIC_LANE_HEIGHT : 0);
    panel->player_lane = rect_cut_top(&rect, timeline_players_height(editor));
    panel->event_lane = rect_cut_top(&rect, is_source ? rect.height : THIN_LANE_HEIGHT);
    panel->camera_lane = rect_cut_top(&rect, is_source ? 0 : THIN_LANE_HEIGHT);
    panel->curve_lane = rect_cut_top(&rect, has_plots ? LOW_CURVE_LANE_HEIGHT : rect.height);
    panel->plot_lanes = rect;
}

static void update_zoom_and_scroll(TimelinePanel *panel, Editor *editor, UiMouse mouse) {
    const double zoom_steps = editor->pending_zoom_steps + mouse.wheel_steps.y;
    editor->pending_zoom_steps = 0;
    // An edit may change the film's length, and refitting would move it under the mouse.
    if (timeline_drag_is_edit(panel->drag) || panel->curve_editor.is_dragging)
        return;
    const Timeline *timeline = editor_timeline(editor);
    const double whole_seconds = WHOLE_FILM_MARGIN_FACTOR * timeline_length_seconds(timeline);
    const double playhead_time = editor_film_time(editor);
    double visible_seconds = panel->zoomed_seconds > 0 ? panel->zoomed_seconds : whole_seconds;
    double start = panel->scroll_film_time;
    if (zoom_steps != 0) {
        const double pivot = mouse.wheel_steps.y != 0
                                 ? timeline_panel_film_time(panel, mouse.position.x)
                                 : playhead_time;
        const double new_seconds = fmax(visible_seconds * pow(ZOOM_FACTOR_PER_STEP, -zoom_steps),
                                        MIN_VISIBLE_FRAMES * timeline_frame_seconds(timeline));
        start = pivot - (pivot - panel->left_film_time) * new_seconds / visible_seconds;
        visible_seconds = new_seconds;
    }
    start -= mouse.wheel_steps.x * SCROLL_PER_WHEEL_STEP * visible_seconds;

    const bool has_playhead_moved = panel->last_playhead_frame != editor->playhead.frame;
    const bool is_playhead_hidden =
        playhead_time < start || playhead_time > start + visible_seconds;
    if (has_playhead_moved && is_playhead_hidden && panel->drag.kind == DRAG_NONE)
        start = playhead_time - PLAYHEAD_LEFT_MARGIN * visible_seconds;
    panel->last_playhead_frame = editor->playhead.frame;

    if (visible_seconds < whole_seconds) {
        panel->zoomed_seconds = visible_seconds;
        panel->scroll_film_time = clamp(start, 0, whole_seconds - visible_seconds);
    } else {
        visible_seconds = whole_seconds;
        panel->zoomed_seconds = 0;
        panel->scroll_film_time = 0;
    }
    panel->points_per_second = (panel->all_lanes.width - SIDE_MARGIN) / visible_seconds;
    panel->left_film_time = panel->scroll_film_time - SIDE_MARGIN / panel->points_per_second;
}

UiRect timeline_panel_span(const TimelinePanel *panel, UiRect lane, double start, double end) {
    const double left = fmax(timeline_panel_x(panel, start), lane.x - LANE_OVERDRAW);
    const double right = fmin(timeline_panel_x(panel, end), rect_right(lane) + LANE_OVERDRAW);
    return (UiRect){left, lane.y + 1, right - left, lane.height - 2};
}

// ---- The ruler

static double ruler_step_seconds(const TimelinePanel *panel) {
    static const double round_steps[] = {0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1,    2,   5,
                                         10,   30,   60,   120, 300, 600, 1800, 3600};
    double step = round_steps[0];
    for (size_t i = 1; step * panel->points_per_second < MIN_RULER_STEP_POINTS; i++)
        step = i < COUNT_OF(round_steps) ? round_steps[i] : 2 * step;
    return step;
}

// Writes minutes and seconds, with as many decimals as the step needs.
static void format_ruler_time(double film_time, double step_seconds, char *text, size_t size) {
    const double minutes = floor(film_time / 60 + 1e-9); // rounding may leave a minute just short
    const double seconds = fmax(film_time - 60 * minutes, 0);
    if (step_seconds < 0.1)
        snprintf(text, size, "%.0f:%05.2f", minutes, seconds);
    else if (step_seconds < 1)
        snprintf(text, size, "%.0f:%04.1f", minutes, seconds);
    else
        snprintf(text, size, "%.0f:%02.0f", minutes, seconds);
}

static void draw_ruler(const TimelinePanel *panel) {
    const UiRect lane = panel->ruler_lane;
    const double step = ruler_step_seconds(panel);
    const long first_mark = lround(fmax(floor(panel->left_film_time / step), 0));
    for (long mark = first_mark; timeline_panel_x(panel, (double)mark * step) < rect_right(lane);
         mark++) {
        const double film_time = (double)mark * step;
        const double x = round(timeline_panel_x(panel, film_time));
        char text[48];
        format_ruler_time(film_time, step, text, sizeof text);
        ui_fill_rect((UiRect){x, lane.y + 6, 1, lane.height - 6}, UI_COLOR_DIM_TEXT, 0);
        ui_draw_text((UiPoint){x + 4, lane.y + 2}, UI_COLOR_DIM_TEXT, text);
    }
}

// ---- The whole panel

static void draw_playhead(const TimelinePanel *panel, double film_time) {
    const double x = round(timeline_panel_x(panel, film_time)), top = panel->all_lanes.y;
    ui_fill_rect((UiRect){x - 1, top, 2, panel->all_lanes.height}, UI_COLOR_ACCENT, 0);
    const UiPoint head[] = {
        {x - 6, top}, {x + 6, top}, {x + 6, top + 5}, {x, top + 11}, {x - 6, top + 5}};
    ui_fill_polygon(head, COUNT_OF(head), UI_COLOR_ACCENT);
}

void timeline_panel_draw_divider(const TimelinePanel *panel, double y) {
    ui_fill_rect((UiRect){panel->all_lanes.x, y, panel->all_lanes.width, 1}, UI_COLOR_CONTROL, 0);
}

static void draw_lane_title(const TimelinePanel *panel, UiRect lane, double y, UiColor color,
                            const char *title) {
    if (lane.height <= 0)
        return;
    ui_draw_text((UiPoint){panel->lane_titles_x, lane.y + y}, color, title);
    timeline_panel_draw_divider(panel, lane.y);
}

static void draw_lane_titles(const TimelinePanel *panel, bool is_source) {
    draw_lane_title(panel, panel->title_lane, 0, UI_COLOR_DIM_TEXT, "Titles");
    draw_lane_title(panel, panel->clip_lane, panel->clip_lane.height / 2 - 9, UI_COLOR_DIM_TEXT,
                    is_source ? "Marks" : "Clips");
    draw_lane_title(panel, panel->music_lane, 6, UI_COLOR_DIM_TEXT, "Music");
    draw_lane_title(panel, panel->player_lane, panel->player_lane.height / 2 - 9, UI_COLOR_DIM_TEXT,
                    "Players");
    draw_lane_title(panel, panel->event_lane, 0, UI_COLOR_DIM_TEXT, "Events");
    draw_lane_title(panel, panel->camera_lane, 0, UI_COLOR_BLUE, "Camera");
    draw_lane_title(panel, panel->curve_lane, 4, UI_COLOR_GREEN, "Speed");
    draw_lane_title(panel, panel->curve_lane, 23, UI_COLOR_RED, "Trauma");
}

void timeline_panel_draw(TimelinePanel *panel, Editor *editor, UiRect rect,
                         unsigned visible_plots) {
    const bool is_reviewing = ab_comparison_is_active(&editor->comparison);
    const bool is_source = editor_is_showing_source(editor);
    const bool edits_curves = timeline_panel_has_plots(editor) && !is_reviewing;
    ui_panel_begin("timeline", rect, UI_PANEL_CANVAS);
    lay_out_lanes(panel, editor, rect);
    panel->curve_editor.is_dragging &= edits_curves && ui_is_any_control_active();
    UiRect mouse_rect = panel->all_lanes;
    if (edits_curves)
        mouse_rect.height -= panel->plot_lanes.height;
    const UiMouse mouse = ui_mouse_area("lanes", mouse_rect);
    update_zoom_and_scroll(panel, editor, mouse);
    const TimelineDrag under_mouse = timeline_panel_handle_mouse(panel, editor, mouse);
    draw_lane_titles(panel, is_source);
    if (is_reviewing)
        timeline_plots_draw(panel, editor, visible_plots, mouse);

    ui_scissor_begin(panel->all_lanes);
    draw_ruler(panel);
    timeline_music_draw(panel, editor);
    timeline_clips_draw(panel, editor);
    timeline_players_draw(panel, editor, under_mouse.kind == DRAG_PLAYHEAD, mouse.position);
    timeline_events_draw(panel, editor, under_mouse.kind == DRAG_PLAYHEAD, mouse.position);
    if (under_mouse.kind == DRAG_HANDLE)
        ui_tooltip(timeline_item_setting(under_mouse.handle_id.kind)->item_noun);
    if (is_source)
        panel->curves.target_count = 0;
    else
        timeline_curves_draw(panel, editor->document);
    draw_playhead(panel, editor_film_time(editor));
    timeline_items_draw(panel, editor);
    ui_scissor_end();
    if (edits_curves)
        curve_editor_draw(panel, editor);
    ui_panel_end();
}

void timeline_panel_free(TimelinePanel *panel) {
    free(panel->curves.samples.items);
    for (AbSide side = 0; side < SIDE_COUNT; side++) {
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            free(panel->plot_lines[side][channel].vertices.items);
    }
    *panel = (TimelinePanel){0};
}
