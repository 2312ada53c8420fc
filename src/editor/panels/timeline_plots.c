// The lanes that review mode adds to the timeline: the findings, and plots of measurements. A
// finding is a fault in the camera's motion. A channel is one quantity, which is measured at
// instants called ticks.
#include "editor/panels/timeline_panel.h"

static const double POINTS_PER_COLUMN = 2;
static const double FINDINGS_LANE_HEIGHT = 17, LEGEND_HEIGHT = 17, LEGEND_VALUE_WIDTH = 66;
static const double MIN_AXIS_RANGE = 1e-3;
// For the channels of one plot, in order.
static const UiColor CHANNEL_COLORS[] = {UI_COLOR_BLUE, UI_COLOR_ACCENT, UI_COLOR_GREEN,
                                         0xbc9cffffU};
static const UiColor HIDDEN_SIDE_COLOR = 0x6a7080ffU;

static void add_vertex(PlotLine *line, const TimelinePanel *panel, const Tick *tick, int channel) {
    PUSH(line->vertices,
         (UiPoint){timeline_panel_x(panel, tick->film_time), tick->values[channel]});
}

// Adds the lowest and the highest of some ticks, in order of time, so that no spike is lost.
static void add_extremes(PlotLine *line, const TimelinePanel *panel, const Tick *ticks,
                         size_t count, int channel) {
    size_t lowest = 0, highest = 0;
    for (size_t i = 1; i < count; i++) {
        const float value = ticks[i].values[channel];
        if (value < ticks[lowest].values[channel] || isnan(ticks[lowest].values[channel]))
            lowest = i;
        if (value > ticks[highest].values[channel] || isnan(ticks[highest].values[channel]))
            highest = i;
    }
    add_vertex(line, panel, &ticks[lowest < highest ? lowest : highest], channel);
    if (lowest != highest)
        add_vertex(line, panel, &ticks[lowest < highest ? highest : lowest], channel);
}

// The visible ticks are taken in narrow columns, and a cut starts a new column and a new line.
static void build_line(PlotLine *line, const TimelinePanel *panel, const Trace *trace,
                       int channel) {
    const Tick *ticks = trace->ticks.items;
    const double right_time = timeline_panel_film_time(panel, rect_right(panel->all_lanes));
    size_t end = trace_tick_at(trace, right_time) + 2; // includes the first tick out of view
    if (end > trace->ticks.count)
        end = trace->ticks.count;
    size_t first = trace_tick_at(trace, panel->left_film_time);
    while (first < end) {
        const double column_end_time =
            ticks[first].film_time + POINTS_PER_COLUMN / panel->points_per_second;
        size_t next = first + 1;
        while (next < end && ticks[next].film_time < column_end_time && !ticks[next].is_cut)
            next++;
        if (ticks[first].is_cut)
            PUSH(line->vertices, (UiPoint){0, NAN});
        add_extremes(line, panel, &ticks[first], next - first, channel);
        first = next;
    }
}

// Returns the cached line, after rebuilding it if need be. It is empty for a side with no review.
static const PlotLine *get_line(TimelinePanel *panel, const AbComparison *comparison, AbSide side,
                                int channel) {
    PlotLine *line = &panel->plot_lines[side][channel];
    const Review *review = ab_comparison_review(comparison, side);
    const unsigned revision = review ? comparison->reviews[side].revision : 0;
    if (line->review_revision == revision && line->left_film_time == panel->left_film_time &&
        line->points_per_second == panel->points_per_second)
        return line;
    line->review_revision = revision;
    line->left_film_time = panel->left_film_time;
    line->points_per_second = panel->points_per_second;
    line->vertices.count = 0;
    if (review)
        build_line(line, panel, &review->trace, channel);
    return line;
}

// The area of a plot, and the values at its bottom and its top.
typedef struct {
    UiRect rect;
    double min, max;
} PlotAxis;

// The axis covers 0, and the visible values of both sides.
static PlotAxis fit_axis(TimelinePanel *panel, const AbComparison *comparison, const Plot *plot,
                         UiRect lane) {
    PlotAxis axis = {.rect = {lane.x, lane.y + LEGEND_HEIGHT, lane.width,
                              fmax(lane.height - LEGEND_HEIGHT - 3, 1)}};
    for (AbSide side = 0; side < SIDE_COUNT; side++) {
        for (int i = 0; i < plot->channel_count; i++) {
            const PlotLine *line = get_line(panel, comparison, side, plot->channels[i]);
            EACH (vertex, line->vertices) {
                axis.min = fmin(axis.min, vertex->y);
                axis.max = fmax(axis.max, vertex->y);
            }
        }
    }
    return axis;
}

static UiPoint vertex_to_screen(const PlotAxis *axis, UiPoint vertex) {
    const double fraction = (vertex.y - axis->min) / fmax(axis->max - axis->min, MIN_AXIS_RANGE);
    return (UiPoint){vertex.x, rect_bottom(axis->rect) - axis->rect.height * fraction};
}

static void draw_line(const PlotLine *line, const PlotAxis *axis, UiColor color) {
    for (size_t i = 1; i < line->vertices.count; i++) {
        const UiPoint from = line->vertices.items[i - 1], to = line->vertices.items[i];
        if (!isnan(from.y) && !isnan(to.y))
            ui_draw_line(vertex_to_screen(axis, from), vertex_to_screen(axis, to), color, 1);
    }
}

// Each channel's label with its value under the playhead, and then their unit.
static void draw_legend(const Editor *editor, const Plot *plot, UiPoint position) {
    const Tick *tick = tick_at_playhead(editor, editor->comparison.visible_side);
    for (int i = 0; i < plot->channel_count; i++) {
        const char *label = channel_table[plot->channels[i]].label;
        const MeasurementText value =
            measurement_text(tick ? tick->values[plot->channels[i]] : NAN);
        char text[96];
        snprintf(text, sizeof text, "%s  %s", label, value.text);
        ui_draw_text(position, CHANNEL_COLORS[i], text);
        position.x += ui_text_size(label).x + LEGEND_VALUE_WIDTH;
    }
    ui_draw_text(position, UI_COLOR_DIM_TEXT, channel_table[plot->channels[0]].unit);
}

// The hidden side lies behind, in grey, and the plot's first channel is on top.
static void draw_plot(TimelinePanel *panel, const Editor *editor, const Plot *plot, UiRect lane) {
    const AbComparison *comparison = &editor->comparison;
    const AbSide visible_side = comparison->visible_side;
    const AbSide hidden_side = visible_side == SIDE_A ? SIDE_B : SIDE_A;
    const PlotAxis axis = fit_axis(panel, comparison, plot, lane);
    const MeasurementText max = measurement_text(axis.max);
    ui_draw_text((UiPoint){lane.x - 8 - ui_text_size(max.text).x, axis.rect.y - 8},
                 UI_COLOR_DIM_TEXT, max.text);
    ui_scissor_begin(lane);
    timeline_panel_draw_divider(panel, lane.y);
    for (int i = plot->channel_count - 1; i >= 0; i--)
        draw_line(get_line(panel, comparison, hidden_side, plot->channels[i]), &axis,
                  HIDDEN_SIDE_COLOR);
    for (int i = plot->channel_count - 1; i >= 0; i--)
        draw_line(get_line(panel, comparison, visible_side, plot->channels[i]), &axis,
                  CHANNEL_COLORS[i]);
    draw_legend(editor, plot, (UiPoint){lane.x + 8, lane.y});
    ui_scissor_end();
}

static void draw_findings(const TimelinePanel *panel, const Review *review, UiRect lane,
                          UiPoint mouse_position) {
    const double min_width = 3, hover_margin = 3;
    const Tick *ticks = review->trace.ticks.items;
    const Finding *hovered_finding = NULL;
    ui_scissor_begin(lane);
    EACH (finding, review->findings) {
        const Tick *first = &ticks[finding->ticks.first], *last = &ticks[finding->ticks.end - 1];
        const double left = fmax(timeline_panel_x(panel, first->film_time), lane.x - LANE_OVERDRAW);
        const double right = fmin(timeline_panel_x(panel, last->film_time + last->duration),
                                  rect_right(lane) + LANE_OVERDRAW);
        if (right < left)
            continue;
        const UiRect bar = {left - 1, lane.y + 4, fmax(right - left + 1, min_width),
                            lane.height - 7};
        ui_fill_rect(bar, UI_COLOR_RED, 0);
        const UiRect hover_area = {bar.x - hover_margin, lane.y, bar.width + 2 * hover_margin,
                                   lane.height};
        if (!hovered_finding && rect_contains(hover_area, mouse_position))
            hovered_finding = finding;
    }
    ui_scissor_end();
    if (hovered_finding)
        ui_tooltip(hovered_finding->text);
}

void timeline_plots_draw(TimelinePanel *panel, const Editor *editor, unsigned visible_plots,
                         UiMouse mouse) {
    UiRect rect = panel->plot_lanes;
    const UiRect findings_lane = rect_cut_top(&rect, FINDINGS_LANE_HEIGHT);
    timeline_panel_draw_divider(panel, findings_lane.y);
    ui_draw_text((UiPoint){panel->lane_titles_x, findings_lane.y}, UI_COLOR_DIM_TEXT, "Findings");
    const Review *review = ab_comparison_visible_review(&editor->comparison);
    if (review)
        draw_findings(panel, review, findings_lane, mouse.position);

    const Plot *plots[PLOT_COUNT];
    int plot_count = 0;
    for (int i = 0; i < PLOT_COUNT; i++) {
        if (visible_plots & (1U << i)) {
            plots[plot_count] = &plot_table[i];
            plot_count++;
        }
    }
    const double lane_height = rect.height / fmax(plot_count, 1);
    for (int i = 0; i < plot_count; i++)
        draw_plot(panel, editor, plots[i], rect_cut_top(&rect, lane_height));
}
