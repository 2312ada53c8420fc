// A review's tables: the tick under the playhead, and the whole film. A is beside B.
#include <string.h>

#include "editor/panels/panels.h"
#include "take/sample.h"

static const double COLUMN_WIDTH = 62, INPUT_HEIGHT = 18;

const Tick *present_tick(const Editor *editor, int side) {
    const Review *review = trial_review(&editor->trial, side);
    double time = playhead_time(&editor->playhead, editor_timeline(editor));
    return review ? &review->trace.ticks.items[trace_tick_at(&review->trace, time)] : NULL;
}

void write_number(char text[32], double value) {
    if (isnan(value))
        snprintf(text, 32, "none");
    else
        snprintf(text, 32, fabs(value) >= 1e3 && fabs(value) < 1e7 ? "%.0f" : "%.3g",
                 fabs(value) < 5e-5 ? 0 : value);
}

static void cell_draw(const char *text, int side, uint32_t ink) {
    ui_same_line_at(-ui_text_size(text).x - (side == SIDE_A) * COLUMN_WIDTH - 0.01);
    ui_paragraph(ink, text);
}

static bool section_draw(const Editor *editor, const char *title, bool starts_open) {
    if (!ui_section(title, starts_open, false))
        return false;
    UiRect place = ui_last_place();
    for (int side = 0; trial_review(&editor->trial, SIDE_A) && side < SIDES; side++)
        ui_write((UiPoint){right_of(place) - 16 - (side == SIDE_A) * COLUMN_WIDTH, place.y + 3},
                 INK_DIM, side == SIDE_A ? "A" : "B");
    return true;
}

static void row_draw(const Editor *editor, const char *label, const char *unit,
                     const double values[SIDES], const char *tip) {
    char text[128];
    snprintf(text, sizeof text, "%s%s%s", label, *unit ? ", " : "", unit);
    ui_paragraph(INK_DIM, text);
    ui_tip(tip);
    for (int side = 0; side < SIDES; side++) {
        write_number(text, values[side]);
        if (trial_review(&editor->trial, side))
            cell_draw(text, side, side == trial_side(&editor->trial) ? INK_TEXT : INK_DIM);
    }
}

// A delta is what has come since the tick before.
static void inputs_draw(Viewport *viewport, const Editor *editor, const Review *review,
                        const Tick *tick) {
    if (!ui_section("Recorded inputs", true, false))
        return;
    Take *take = editor_clip(editor)->replay->take;
    const InputControls *controls = viewport_controls(viewport, editor, take);
    double since =
        tick->is_cut ? tick->world_time - review->trace.tick_seconds : tick[-1].world_time;
    if (!controls->count)
        ui_paragraph(INK_DIM, "There are none.");
    double width = ui_width_left() / 2 + 6;
    ui_gap(INPUT_HEIGHT * ceil((double)controls->count / 2));
    UiRect corner = ui_last_place();
    EACH (control, *controls) {
        char text[32];
        double value =
            control->is_delta
                ? rt_sample_input_delta(take, control->track, fmin(since, tick->world_time),
                                        fmax(since, tick->world_time))
                : rt_sample_input_level(take, control->track, tick->world_time);
        write_number(text, value);
        size_t place = (size_t)(control - controls->items), row = place / 2;
        UiRect cell = {corner.x + (double)(place % 2) * width,
                       corner.y + (double)row * INPUT_HEIGHT, width - 12, INPUT_HEIGHT};
        ui_write((UiPoint){cut_right(&cell, ui_text_size(text).x).x, cell.y},
                 value != 0 ? INK_ACCENT : INK_DIM, text);
        ui_clip_begin(cell);
        ui_write((UiPoint){cell.x, cell.y}, INK_DIM, control->name);
        ui_clip_end();
    }
}

void tick_numbers_draw(Viewport *viewport, const Editor *editor) {
    int shown = trial_side(&editor->trial);
    const Review *review = trial_review(&editor->trial, shown);
    const Tick *ticks[SIDES] = {present_tick(editor, SIDE_A), present_tick(editor, SIDE_B)};
    if (!ticks[shown])
        return;
    inputs_draw(viewport, editor, review, ticks[shown]);
    const char *group = "";
    bool is_open = false;
    for (int number = 0; number < CHANNEL_COUNT; number++) {
        const ChannelInfo *channel = &channel_table[number];
        if (channel->required_features & ~review->trace.features)
            continue;
        if (strcmp(channel->group, group) != 0)
            is_open = section_draw(editor, group = channel->group, true);
        double values[SIDES];
        for (int side = 0; side < SIDES; side++)
            values[side] = ticks[side] ? ticks[side]->values[number] : NAN;
        if (is_open)
            row_draw(editor, channel->label, channel->unit, values, channel->name);
    }
}

void figures_draw(const Editor *editor) {
    const Summary *shown = &trial_review(&editor->trial, trial_side(&editor->trial))->summary;
    bool is_open = false;
    ui_push("figures");
    for (size_t i = 0; i < shown->count; i++) {
        const SummaryFigure *figure = &shown->items[i];
        if (i == 0 || strcmp(figure->group, figure[-1].group) != 0)
            is_open = section_draw(editor, i == 0 ? "Counts" : figure->group, false);
        if (!is_open)
            continue;
        double values[SIDES];
        for (int side = 0; side < SIDES; side++) {
            const Review *review = trial_review(&editor->trial, side);
            values[side] = review ? review->summary.items[i].value : NAN;
        }
        char tip[256];
        snprintf(tip, sizeof tip, "%s%s%s%s%s", figure->label, *figure->unit ? ", in " : "",
                 figure->unit, figure->unavailable_reason ? ". Unavailable, as " : "",
                 figure->unavailable_reason ? figure->unavailable_reason : "");
        row_draw(editor, figure->name, "", values, tip);
    }
    ui_pop();
}
