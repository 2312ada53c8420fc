// Lays out the timeline's lanes, zooms and scrolls them, and draws the ruler, the clips, the events
// and the handles. A handle is an item that can be dragged, such as a speed ramp or a camera key. A
// stop is one that holds the world: a hit-stop or bullet time.
#include "editor/panels/timeline_panel.h"

#include "os/path.h"

static const double LANE_TITLES_WIDTH = 66, SIDE_MARGIN = 8;
static const double RULER_HEIGHT = 22, CLIP_LANE_HEIGHT = 30, THIN_LANE_HEIGHT = 19;
static const double REVIEW_CURVE_LANE_HEIGHT = 44;
static const double MIN_RULER_STEP_POINTS = 70, EVENT_HOVER_POINTS = 6;
static const double HANDLE_RADIUS = 7, MIN_STOP_WIDTH = 6, STOP_HEIGHT = 20;

static const double WHOLE_FILM_MARGIN_FACTOR = 1.04, ZOOM_FACTOR_PER_STEP = 1.4;
static const double MIN_VISIBLE_FRAMES = 6;
// As shares of the visible time.
static const double SCROLL_PER_WHEEL_STEP = 0.1, PLAYHEAD_LEFT_MARGIN = 0.1;

static const UiColor CLIP_COLOR = 0x323d52ffU, CURRENT_CLIP_COLOR = 0x3d5a85ffU;
static const UiColor BLEND_COLOR = 0xffffff24U, TRIM_GRIP_COLOR = 0xffffff70U;
#define STOP_COLOR 0x7a5fc0ffU
static const UiColor HANDLE_COLORS[TIMELINE_ITEM_KIND_COUNT] = {
    [TIMELINE_ITEM_RAMP] = UI_COLOR_GREEN,    [TIMELINE_ITEM_SLOW_MOTION] = UI_COLOR_GREEN,
    [TIMELINE_ITEM_HIT_STOP] = STOP_COLOR,    [TIMELINE_ITEM_BULLET_TIME] = STOP_COLOR,
    [TIMELINE_ITEM_MARKER] = UI_COLOR_ACCENT, [TIMELINE_ITEM_TRAUMA] = UI_COLOR_RED,
    [TIMELINE_ITEM_TARGET] = UI_COLOR_TEXT,   [TIMELINE_ITEM_CAMERA_KEY] = UI_COLOR_BLUE,
};

// ---- Layout, zoom and scrolling

static void lay_out_lanes(TimelinePanel *panel, UiRect rect, bool is_reviewing) {
    panel->lane_titles_x = rect.x + 10;
    rect.x += LANE_TITLES_WIDTH;
    rect.width -= LANE_TITLES_WIDTH + SIDE_MARGIN;
    panel->all_lanes = rect;
    panel->ruler_lane = rect_cut_top(&rect, RULER_HEIGHT);
    panel->clip_lane = rect_cut_top(&rect, CLIP_LANE_HEIGHT);
    panel->event_lane = rect_cut_top(&rect, THIN_LANE_HEIGHT);
    panel->camera_lane = rect_cut_top(&rect, THIN_LANE_HEIGHT);
    panel->curve_lane = rect_cut_top(&rect, is_reviewing ? REVIEW_CURVE_LANE_HEIGHT : rect.height);
    panel->plot_lanes = rect;
}

static double film_length_seconds(const Timeline *timeline) {
    const Clip *last_clip = &timeline->clips.items[timeline->clips.count - 1];
    return last_clip->film_start + last_clip->length_seconds;
}

static void update_zoom_and_scroll(TimelinePanel *panel, Editor *editor, UiMouse mouse) {
    const double zoom_steps = editor->pending_zoom_steps + mouse.wheel_steps.y;
    editor->pending_zoom_steps = 0;
    // An edit may change the film's length, and refitting would move it under the mouse.
    if (timeline_drag_is_edit(panel->drag))
        return;
    const Timeline *timeline = editor_timeline(editor);
    const double whole_seconds = WHOLE_FILM_MARGIN_FACTOR * film_length_seconds(timeline);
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

// The part of a lane between two film times. Its width is negative if that is out of view.
static UiRect lane_span(const TimelinePanel *panel, UiRect lane, double start, double end) {
    const double left = fmax(timeline_panel_x(panel, start), lane.x - LANE_OVERDRAW);
    const double right = fmin(timeline_panel_x(panel, end), rect_right(lane) + LANE_OVERDRAW);
    return (UiRect){left, lane.y + 1, right - left, lane.height - 2};
}

// ---- The ruler, clips and events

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

// The clip's description, or else the name of its own replay; or NULL.
static const char *clip_title(const Clip *clip) {
    const char *description = json_string_value(json_object_get(clip->source_json, "description"));
    if (description || !json_object_get(clip->source_json, "replay"))
        return description;
    return os_path_base_name(clip->replay->paths.items[0]);
}

static void format_clip_label(const Document *document, const Clip *clip, char *text, size_t size) {
    const double speed = clip_base_speed(clip);
    char speed_text[32] = "";
    if (speed == 0)
        snprintf(speed_text, sizeof speed_text, ", frozen");
    else if (speed != 1)
        snprintf(speed_text, sizeof speed_text, ", %.3gx", speed);
    const char *title = clip_title(clip);
    snprintf(text, size, "%s%s%s%s    %.2f s to %.2f s", title ? title : "", title ? ": " : "",
             camera_type_names[camera_type(document_camera(document, clip))], speed_text,
             clip->time_map.from, clip->time_map.to);
}

// A wedge over the time in which the camera blends in from the previous clip's.
static void draw_blend(const TimelinePanel *panel, const Clip *clip, UiRect box) {
    const double end_x = timeline_panel_x(panel, clip->film_start + clip->settings.blend_seconds);
    const UiPoint corners[] = {
        {box.x, box.y}, {clamp(end_x, box.x, rect_right(box)), box.y}, {box.x, rect_bottom(box)}};
    ui_fill_polygon(corners, COUNT_OF(corners), BLEND_COLOR);
}

static void draw_trim_grips(UiRect box) {
    const double min_clip_width = 16;
    if (box.width <= min_clip_width)
        return;
    UiRect grip = {box.x + 2, box.y + 7, 3, box.height - 14};
    ui_fill_rect(grip, TRIM_GRIP_COLOR, 1);
    grip.x = rect_right(box) - 5;
    ui_fill_rect(grip, TRIM_GRIP_COLOR, 1);
}

static void draw_clip(const TimelinePanel *panel, const Editor *editor, const Clip *clip) {
    UiRect box = lane_span(panel, panel->clip_lane, clip->film_start,
                           clip->film_start + clip->length_seconds);
    if (box.width <= 0)
        return;
    box.width = fmax(box.width - 1, 1); // leaves a gap before the next clip
    const bool is_current = clip == editor_clip(editor);
    ui_fill_rect(box, is_current ? CURRENT_CLIP_COLOR : CLIP_COLOR, 3);
    if (clip->index > 0 && clip->settings.blend_seconds > 0)
        draw_blend(panel, clip, box);
    if (is_current)
        draw_trim_grips(box);
    char label[256];
    format_clip_label(editor->document, clip, label, sizeof label);
    ui_scissor_begin((UiRect){box.x, box.y, fmax(box.width - 7, 0), box.height});
    ui_draw_text((UiPoint){fmax(box.x, panel->all_lanes.x) + 10, box.y + 5}, UI_COLOR_TEXT, label);
    ui_scissor_end();
}

static void show_event_tooltip(const Event *event) {
    char text[256];
    snprintf(text, sizeof text, "%s%s%s at %.3f s", event->name, event->entity ? "@" : "",
             event->entity ? event->entity : "", event->time);
    ui_tooltip(text);
}

// Returns the event that is under the mouse, or NULL.
static const Event *draw_events(const TimelinePanel *panel, const TimelineEvents *events,
                                UiPoint mouse_position) {
    const double max_name_width = 100; // an event this far left of the lane may still show its name
    const UiRect lane = panel->event_lane;
    const Event *hovered_event = NULL;
    double previous_x = -INFINITY, hover_distance = EVENT_HOVER_POINTS;
    for (size_t i = 0; i < events->count; i++) {
        const Event *event = events->items[i].event;
        const double x = round(timeline_panel_x(panel, events->items[i].film_time));
        if (x <= previous_x || x < lane.x - max_name_width || x > rect_right(lane))
            continue;
        previous_x = x;
        ui_fill_rect((UiRect){x, lane.y + 3, 2, lane.height - 6}, UI_COLOR_DIM_TEXT, 0);
        const double next_x = i + 1 < events->count
                                  ? timeline_panel_x(panel, events->items[i + 1].film_time)
                                  : INFINITY;
        if (next_x > x + ui_text_size(event->name).x + 8)
            ui_draw_text((UiPoint){x + 5, lane.y}, UI_COLOR_DIM_TEXT, event->name);
        if (rect_contains(lane, mouse_position) && fabs(mouse_position.x - x) < hover_distance) {
            hover_distance = fabs(mouse_position.x - x);
            hovered_event = event;
        }
    }
    return hovered_event;
}

// ---- Handles

static UiRect stop_rect(const TimelinePanel *panel, const TimelineHandle *handle) {
    const UiRect span =
        lane_span(panel, panel->curve_lane, handle->film_time, handle->end_film_time);
    return (UiRect){.x = span.x - fmax(MIN_STOP_WIDTH - span.width, 0) / 2,
                    .y = span.y + 2,
                    .width = span.width < 0 ? 0 : fmax(span.width, MIN_STOP_WIDTH),
                    .height = STOP_HEIGHT};
}

static double handle_centre_y(const TimelinePanel *panel, const TimelineHandle *handle) {
    if (timeline_item_has_speed(handle->id.kind))
        return timeline_curves_speed_y(panel, handle->item.speed);
    if (handle->id.kind == TIMELINE_ITEM_MARKER)
        return rect_bottom(panel->ruler_lane) - HANDLE_RADIUS;
    if (handle->id.kind == TIMELINE_ITEM_TRAUMA)
        return rect_centre(panel->event_lane).y;
    return rect_centre(panel->camera_lane).y;
}

UiRect timeline_panel_handle_rect(const TimelinePanel *panel, const TimelineHandle *handle) {
    if (timeline_item_is_stop(handle->id.kind))
        return stop_rect(panel, handle);
    return (UiRect){.x = timeline_panel_x(panel, handle->film_time) - HANDLE_RADIUS,
                    .y = handle_centre_y(panel, handle) - HANDLE_RADIUS,
                    .width = 2 * HANDLE_RADIUS,
                    .height = 2 * HANDLE_RADIUS};
}

static void draw_stop_handle(TimelineItemKind kind, UiRect box, bool is_selected) {
    ui_fill_rect(box, HANDLE_COLORS[kind], 3);
    if (is_selected)
        ui_outline_rect(box, UI_COLOR_YELLOW, 3, 1.5);
    const char *noun = timeline_item_setting(kind)->item_noun;
    const double text_width = ui_text_size(noun).x;
    if (box.width > text_width + 6)
        ui_draw_text((UiPoint){rect_centre(box).x - text_width / 2, box.y + 1}, UI_COLOR_TEXT,
                     noun);
}

// A dot with its speed. Slow motion also has a bar for as long as it lasts.
static void draw_speed_handle(const TimelinePanel *panel, const TimelineHandle *handle,
                              UiPoint centre, UiColor color) {
    const TimedItem *item = &handle->item;
    if (handle->id.kind == TIMELINE_ITEM_SLOW_MOTION) {
        const double points_per_world_second =
            panel->points_per_second / fmax(item->speed, MIN_HANDLE_SPEED);
        const double left = centre.x - item->seconds_before * points_per_world_second;
        const double right = centre.x + item->seconds_after * points_per_world_second;
        ui_draw_line((UiPoint){fmax(left, panel->all_lanes.x), centre.y},
                     (UiPoint){fmin(right, rect_right(panel->all_lanes)), centre.y}, color, 4);
    }
    ui_fill_circle(centre, 5, color);
    char text[32];
    snprintf(text, sizeof text, "%.3gx", item->speed);
    ui_draw_text((UiPoint){centre.x + 7, fmax(centre.y - 18, panel->curve_lane.y)}, color, text);
}

// A triangle, and the marker's name, which hides the ruler's times behind it.
static void draw_marker_handle(const TimelinePanel *panel, const char *name, UiPoint centre,
                               UiColor color) {
    const UiPoint triangle[] = {
        {centre.x - 6, centre.y - 5}, {centre.x + 6, centre.y - 5}, {centre.x, centre.y + 6}};
    ui_fill_polygon(triangle, COUNT_OF(triangle), color);
    if (!name || !*name)
        return;
    const UiRect label = {centre.x + 7, panel->ruler_lane.y + 2, ui_text_size(name).x + 4, 18};
    ui_fill_rect(label, UI_COLOR_PANEL, 0);
    ui_draw_text((UiPoint){label.x + 2, label.y}, color, name);
}

static void draw_diamond(UiPoint centre, UiColor color) {
    const UiPoint corners[] = {{centre.x, centre.y - 6},
                               {centre.x + 6, centre.y},
                               {centre.x, centre.y + 6},
                               {centre.x - 6, centre.y}};
    ui_fill_polygon(corners, COUNT_OF(corners), color);
}

static void draw_handle(const TimelinePanel *panel, const TimelineHandle *handle,
                        bool is_selected) {
    const UiRect box = timeline_panel_handle_rect(panel, handle);
    const UiRect lanes = panel->all_lanes;
    if (rect_right(box) < lanes.x || box.x > rect_right(lanes) || box.width == 0)
        return;
    const TimelineItemKind kind = handle->id.kind;
    const UiColor color = is_selected ? UI_COLOR_YELLOW : HANDLE_COLORS[kind];
    if (timeline_item_is_stop(kind))
        draw_stop_handle(kind, box, is_selected);
    else if (timeline_item_has_speed(kind))
        draw_speed_handle(panel, handle, rect_centre(box), color);
    else if (kind == TIMELINE_ITEM_MARKER)
        draw_marker_handle(panel, handle->item.name, rect_centre(box), color);
    else
        draw_diamond(rect_centre(box), color);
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

static void draw_lane_titles_and_dividers(const TimelinePanel *panel) {
    const double x = panel->lane_titles_x;
    ui_draw_text((UiPoint){x, panel->clip_lane.y + 6}, UI_COLOR_DIM_TEXT, "Clips");
    ui_draw_text((UiPoint){x, panel->event_lane.y}, UI_COLOR_DIM_TEXT, "Events");
    ui_draw_text((UiPoint){x, panel->camera_lane.y}, UI_COLOR_BLUE, "Camera");
    ui_draw_text((UiPoint){x, panel->curve_lane.y + 4}, UI_COLOR_GREEN, "Speed");
    ui_draw_text((UiPoint){x, panel->curve_lane.y + 23}, UI_COLOR_RED, "Trauma");
    timeline_panel_draw_divider(panel, panel->clip_lane.y - 1);
    timeline_panel_draw_divider(panel, panel->camera_lane.y);
    timeline_panel_draw_divider(panel, panel->curve_lane.y);
}

void timeline_panel_draw(TimelinePanel *panel, Editor *editor, UiRect rect,
                         unsigned visible_plots) {
    const bool is_reviewing = ab_comparison_is_active(&editor->comparison);
    ui_panel_begin("timeline", rect, UI_PANEL_CANVAS);
    lay_out_lanes(panel, rect, is_reviewing);
    const UiMouse mouse = ui_mouse_area("lanes", panel->all_lanes);
    update_zoom_and_scroll(panel, editor, mouse);
    const TimelineDrag under_mouse = timeline_panel_handle_mouse(panel, editor, mouse);
    draw_lane_titles_and_dividers(panel);
    if (is_reviewing)
        timeline_plots_draw(panel, editor, visible_plots, mouse);

    ui_scissor_begin(panel->all_lanes);
    draw_ruler(panel);
    EACH (clip, editor_timeline(editor)->clips)
        draw_clip(panel, editor, clip);
    const Event *hovered_event = draw_events(panel, &editor->events, mouse.position);
    if (under_mouse.kind == DRAG_HANDLE)
        ui_tooltip(timeline_item_setting(under_mouse.handle_id.kind)->item_noun);
    else if (hovered_event)
        show_event_tooltip(hovered_event);
    timeline_curves_draw(panel, editor->document);
    draw_playhead(panel, editor_film_time(editor));
    const Selection *selection = &editor->selection;
    EACH (handle, editor->handles) {
        const bool is_selected =
            selection->has_handle && timeline_handle_id_equals(handle->id, selection->handle_id);
        draw_handle(panel, handle, is_selected);
    }
    ui_scissor_end();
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
