// The tables of review mode: the tick under the playhead, and the summary of the whole film. Each
// has a column for A and one for B. A tick is one instant at which the camera was measured, and a
// channel is one quantity that is measured there. B is the shot as it stands, and A an earlier
// state.
#include <assert.h>
#include <glib.h>
#include <string.h>

#include "editor/panels/panels.h"
#include "take/sample.h"

static const double VALUE_COLUMN_WIDTH = 62;
static const double INPUT_ROW_HEIGHT = 18, INPUT_COLUMN_GAP = 12;

const Tick *tick_at_playhead(const Editor *editor, AbSide side) {
    const Review *review = ab_comparison_review(&editor->comparison, side);
    if (!review)
        return NULL;
    return &review->trace.ticks.items[trace_tick_at(&review->trace, editor_film_time(editor))];
}

MeasurementText measurement_text(double value) {
    MeasurementText result;
    const double magnitude = fabs(value);
    if (isnan(value))
        snprintf(result.text, sizeof result.text, "none");
    else if (magnitude < 5e-5) // it is only rounding noise
        snprintf(result.text, sizeof result.text, "0");
    else if (magnitude >= 1e3 && magnitude < 1e7) // which %g would write with an exponent
        snprintf(result.text, sizeof result.text, "%.0f", value);
    else
        snprintf(result.text, sizeof result.text, "%.3g", value);
    return result;
}

// How far a side's column is from the right edge.
static double column_offset(AbSide side) {
    return side == SIDE_A ? VALUE_COLUMN_WIDTH : 0;
}

// A collapsible header, with the titles of the columns if there are two. Returns whether it is
// open.
static bool draw_table_header(const Editor *editor, const char *title, bool is_open_by_default) {
    if (!ui_section(title, is_open_by_default, false))
        return false;
    if (ab_comparison_review(&editor->comparison, SIDE_A)) {
        const UiRect header = ui_last_control_rect();
        const double x = rect_right(header) - 16, y = header.y + 3;
        ui_draw_text((UiPoint){x - column_offset(SIDE_A), y}, UI_COLOR_DIM_TEXT, "A");
        ui_draw_text((UiPoint){x - column_offset(SIDE_B), y}, UI_COLOR_DIM_TEXT, "B");
    }
    return true;
}

static void draw_table_row(const Editor *editor, const char *label, const char *tooltip,
                           const double values[SIDE_COUNT]) {
    ui_paragraph(UI_COLOR_DIM_TEXT, label);
    ui_tooltip(tooltip);
    for (AbSide side = 0; side < SIDE_COUNT; side++) {
        if (!ab_comparison_review(&editor->comparison, side))
            continue;
        const MeasurementText value = measurement_text(values[side]);
        const double slack = 0.01; // keeps rounding from wrapping the text
        ui_same_line_at(-(ui_text_size(value.text).x + column_offset(side) + slack));
        ui_paragraph(side == editor->comparison.visible_side ? UI_COLOR_TEXT : UI_COLOR_DIM_TEXT,
                     value.text);
    }
}

// A delta input's value is what has come since the previous tick.
static double input_value(Take *take, const InputControl *control, const Review *review,
                          const Tick *tick) {
    if (!control->is_delta)
        return rt_sample_input_level(take, control->track, tick->world_time);
    const double previous_time =
        tick->is_cut ? tick->world_time - review->trace.tick_seconds : tick[-1].world_time;
    return rt_sample_input_delta(take, control->track, fmin(previous_time, tick->world_time),
                                 fmax(previous_time, tick->world_time));
}

static void draw_input_cell(UiRect cell, const char *name, double value) {
    const MeasurementText value_text = measurement_text(value);
    const UiRect value_rect = rect_cut_right(&cell, ui_text_size(value_text.text).x);
    ui_draw_text((UiPoint){value_rect.x, value_rect.y},
                 value != 0 ? UI_COLOR_ACCENT : UI_COLOR_DIM_TEXT, value_text.text);
    ui_scissor_begin(cell);
    ui_draw_text((UiPoint){cell.x, cell.y}, UI_COLOR_DIM_TEXT, name);
    ui_scissor_end();
}

// The inputs are in two columns.
static void draw_recorded_inputs(Viewport *viewport, const Editor *editor, const Review *review,
                                 const Tick *tick) {
    if (!ui_section("Recorded inputs", true, false))
        return;
    Take *take = editor_clip(editor)->replay->take;
    const InputControls *controls = viewport_input_controls(viewport, editor, take);
    if (!controls->count)
        ui_paragraph(UI_COLOR_DIM_TEXT, "There are none.");
    const double column_pitch = (ui_available_width() + INPUT_COLUMN_GAP) / 2;
    ui_vertical_space(INPUT_ROW_HEIGHT * ceil((double)controls->count / 2));
    const UiRect area = ui_last_control_rect();
    for (size_t i = 0; i < controls->count; i++) {
        const InputControl *control = &controls->items[i];
        const size_t row = i / 2, column = i % 2;
        const UiRect cell = {.x = area.x + (double)column * column_pitch,
                             .y = area.y + (double)row * INPUT_ROW_HEIGHT,
                             .width = column_pitch - INPUT_COLUMN_GAP,
                             .height = INPUT_ROW_HEIGHT};
        draw_input_cell(cell, control->name, input_value(take, control, review, tick));
    }
}

static void draw_channel_row(const Editor *editor, const Tick *const ticks[SIDE_COUNT],
                             int channel) {
    const ChannelInfo *info = &channel_table[channel];
    double values[SIDE_COUNT];
    for (AbSide side = 0; side < SIDE_COUNT; side++)
        values[side] = ticks[side] ? ticks[side]->values[channel] : NAN;
    char label[128];
    snprintf(label, sizeof label, "%s%s%s", info->label, *info->unit ? ", " : "", info->unit);
    draw_table_row(editor, label, info->name, values);
}

void tick_table_draw(Viewport *viewport, const Editor *editor) {
    const Review *review = ab_comparison_visible_review(&editor->comparison);
    assert(review);
    const Tick *const ticks[SIDE_COUNT] = {
        [SIDE_A] = tick_at_playhead(editor, SIDE_A), [SIDE_B] = tick_at_playhead(editor, SIDE_B)};
    draw_recorded_inputs(viewport, editor, review, ticks[editor->comparison.visible_side]);
    const char *group = "";
    bool is_group_open = false;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        const ChannelInfo *info = &channel_table[channel];
        if (info->required_features & ~review->trace.features)
            continue; // this film lacks something that the channel needs
        if (strcmp(info->group, group) != 0) {
            group = info->group;
            is_group_open = draw_table_header(editor, group, true);
        }
        if (is_group_open)
            draw_channel_row(editor, ticks, channel);
    }
}

// Every summary has the same figures in the same order, so `index` serves both sides.
static void draw_figure_row(const Editor *editor, const SummaryFigure *figure, size_t index) {
    double values[SIDE_COUNT];
    for (AbSide side = 0; side < SIDE_COUNT; side++) {
        const Review *review = ab_comparison_review(&editor->comparison, side);
        values[side] = review ? review->summary.items[index].value : NAN;
    }
    GString *tooltip = g_string_new(figure->label);
    if (*figure->unit)
        g_string_append_printf(tooltip, ", in %s", figure->unit);
    if (figure->unavailable_reason)
        g_string_append_printf(tooltip, ". Unavailable, as %s", figure->unavailable_reason);
    draw_table_row(editor, figure->name, tooltip->str, values);
    g_string_free(tooltip, true);
}

void summary_table_draw(const Editor *editor) {
    const Review *review = ab_comparison_visible_review(&editor->comparison);
    assert(review);
    const SummaryFigure *figures = review->summary.items;
    bool is_group_open = false;
    ui_push_id("summary");
    for (size_t i = 0; i < review->summary.count; i++) {
        if (i == 0)
            is_group_open = draw_table_header(editor, "Counts", false);
        else if (strcmp(figures[i].group, figures[i - 1].group) != 0)
            is_group_open = draw_table_header(editor, figures[i].group, false);
        if (is_group_open)
            draw_figure_row(editor, &figures[i], i);
    }
    ui_pop_id();
}
