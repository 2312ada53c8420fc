// Draws the recording's events, each with its name where there is room.
#include "editor/panels/timeline_panel.h"

static const double HOVER_POINTS = 6, LABEL_GAP = 8;
static const double MAX_NAME_WIDTH =
    100; // an event this far left of the lane may still show its name
enum { MAX_LABEL_ROWS = 8 };

static void show_event_tooltip(const Event *event) {
    char text[256];
    snprintf(text, sizeof text, "%s%s%s at %.3f s%s%s%s%s", event->name, event->entity ? "@" : "",
             event->entity ? event->entity : "", event->time, event->text ? ": " : "",
             event->text ? event->text : "", event->target ? ", on " : "",
             event->target ? event->target : "");
    ui_tooltip(text);
}

// In a lane of one row, a name must end before the next event. A higher lane puts it in the first
// row that is free. Returns that row, or -1.
static int find_label_row(const double *row_ends, int row_count, double x, double label_end,
                          double next_x) {
    if (row_count == 1)
        return label_end < next_x ? 0 : -1;
    for (int row = 0; row < row_count; row++) {
        if (row_ends[row] <= x)
            return row;
    }
    return -1;
}

void timeline_events_draw(const TimelinePanel *panel, const Editor *editor, bool shows_tooltip,
                          UiPoint mouse_position) {
    const TimelineEvents *events = &editor->events;
    const UiRect lane = panel->event_lane;
    const int row_count = (int)clamp(floor(lane.height / THIN_LANE_HEIGHT), 1, MAX_LABEL_ROWS);
    double row_ends[MAX_LABEL_ROWS] = {0};
    const Event *hovered_event = NULL;
    double previous_x = -INFINITY, hover_distance = HOVER_POINTS;
    for (size_t i = 0; i < events->count; i++) {
        const Event *event = events->items[i].event;
        const double x = round(timeline_panel_x(panel, events->items[i].film_time));
        if (x <= previous_x || x < lane.x - MAX_NAME_WIDTH || x > rect_right(lane))
            continue;
        previous_x = x;
        const double next_x = i + 1 < events->count
                                  ? timeline_panel_x(panel, events->items[i + 1].film_time)
                                  : INFINITY;
        const double label_end = x + ui_text_size(event->name).x + LABEL_GAP;
        const int row = find_label_row(row_ends, row_count, x, label_end, next_x);
        const double y = lane.y + MAX(row, 0) * THIN_LANE_HEIGHT;
        ui_fill_rect((UiRect){x, y + 3, 2, THIN_LANE_HEIGHT - 6}, UI_COLOR_DIM_TEXT, 0);
        if (row >= 0) {
            ui_draw_text((UiPoint){x + 5, y}, UI_COLOR_DIM_TEXT, event->name);
            row_ends[row] = label_end;
        }
        if (rect_contains(lane, mouse_position) && fabs(mouse_position.x - x) < hover_distance) {
            hover_distance = fabs(mouse_position.x - x);
            hovered_event = event;
        }
    }
    if (hovered_event && shows_tooltip)
        show_event_tooltip(hovered_event);
}
