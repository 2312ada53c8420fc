// Draws the timeline's handles. A stop is one that holds the world: a hit-stop or bullet time.
#include "editor/panels/timeline_panel.h"
#include "os/path.h"

static const double HANDLE_RADIUS = 7, MIN_STOP_WIDTH = 6, STOP_HEIGHT = 20;

#define STOP_COLOR 0x7a5fc0ffU
static const UiColor HANDLE_COLORS[TIMELINE_ITEM_KIND_COUNT] = {
    [TIMELINE_ITEM_RAMP] = UI_COLOR_GREEN,    [TIMELINE_ITEM_SLOW_MOTION] = UI_COLOR_GREEN,
    [TIMELINE_ITEM_HIT_STOP] = STOP_COLOR,    [TIMELINE_ITEM_BULLET_TIME] = STOP_COLOR,
    [TIMELINE_ITEM_MARKER] = UI_COLOR_ACCENT, [TIMELINE_ITEM_TRAUMA] = UI_COLOR_RED,
    [TIMELINE_ITEM_TARGET] = UI_COLOR_TEXT,   [TIMELINE_ITEM_CAMERA_KEY] = UI_COLOR_BLUE,
    [TIMELINE_ITEM_TITLE] = 0x2f6f66ffU,
};

static UiRect stop_rect(const TimelinePanel *panel, const TimelineHandle *handle) {
    const UiRect span =
        timeline_panel_span(panel, panel->curve_lane, handle->film_time, handle->end_film_time);
    return (UiRect){.x = span.x - fmax(MIN_STOP_WIDTH - span.width, 0) / 2,
                    .y = span.y + 2,
                    .width = span.width < 0 ? 0 : fmax(span.width, MIN_STOP_WIDTH),
                    .height = STOP_HEIGHT};
}

static UiRect title_rect(const TimelinePanel *panel, const TimelineHandle *handle) {
    UiRect row = panel->title_lane;
    row.y += handle->title_row * THIN_LANE_HEIGHT;
    row.height = THIN_LANE_HEIGHT;
    UiRect span = timeline_panel_span(panel, row, handle->film_time, handle->end_film_time);
    span.width =
        span.width < 0 || panel->title_lane.height == 0 ? 0 : fmax(span.width, MIN_STOP_WIDTH);
    return span;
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

UiRect timeline_handle_rect(const TimelinePanel *panel, const TimelineHandle *handle) {
    if (timeline_item_is_stop(handle->id.kind))
        return stop_rect(panel, handle);
    if (handle->id.kind == TIMELINE_ITEM_TITLE)
        return title_rect(panel, handle);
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

static void draw_title_handle(const TimelinePanel *panel, const Title *title, UiRect box,
                              bool is_selected) {
    ui_fill_rect(box, HANDLE_COLORS[TIMELINE_ITEM_TITLE], 3);
    if (is_selected)
        ui_outline_rect(box, UI_COLOR_YELLOW, 3, 1.5);
    const char *text = title->text ? title->text : title->value;
    ui_scissor_begin(box);
    ui_draw_text((UiPoint){fmax(box.x, panel->all_lanes.x) + 6, box.y}, UI_COLOR_TEXT,
                 title->image_path ? os_path_base_name(title->image_path) : text);
    ui_scissor_end();
}

// A dot with its speed. Slow motion also has a bar for as long as it lasts.
static void draw_speed_handle(const TimelinePanel *panel, const TimelineHandle *handle,
                              UiPoint centre, UiColor color) {
    const TimedItem *item = &handle->item;
    if (handle->id.kind == TIMELINE_ITEM_SLOW_MOTION) {
        const double left = timeline_panel_x(panel, handle->slow_film_times[0]);
        const double right = timeline_panel_x(panel, handle->slow_film_times[1]);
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
    const UiRect box = timeline_handle_rect(panel, handle);
    const UiRect lanes = panel->all_lanes;
    if (rect_right(box) < lanes.x || box.x > rect_right(lanes) || box.width == 0)
        return;
    const TimelineItemKind kind = handle->id.kind;
    const UiColor color = is_selected ? UI_COLOR_YELLOW : HANDLE_COLORS[kind];
    if (timeline_item_is_stop(kind))
        draw_stop_handle(kind, box, is_selected);
    else if (kind == TIMELINE_ITEM_TITLE)
        draw_title_handle(panel, &handle->title, box, is_selected);
    else if (timeline_item_has_speed(kind))
        draw_speed_handle(panel, handle, rect_centre(box), color);
    else if (kind == TIMELINE_ITEM_MARKER)
        draw_marker_handle(panel, handle->item.name, rect_centre(box), color);
    else
        draw_diamond(rect_centre(box), color);
}

void timeline_items_draw(const TimelinePanel *panel, const Editor *editor) {
    const Selection *selection = &editor->selection;
    EACH (handle, editor->handles) {
        const bool is_selected =
            selection->has_handle && timeline_handle_id_equals(handle->id, selection->handle_id);
        draw_handle(panel, handle, is_selected);
    }
}
