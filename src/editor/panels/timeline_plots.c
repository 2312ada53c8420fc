// A review under the timeline: a lane of findings, and one for each plot that has been chosen.
#include "editor/panels/timeline_panel.h"

static const double POINTS_APART = 2, FINDINGS_HEIGHT = 17, TITLE_HEIGHT = 17;
static const uint32_t inks[] = {INK_BLUE, INK_ACCENT, INK_GREEN, 0xbc9cffffU};

static void add_corner(Outline *outline, const TimelinePanel *view, const Tick *tick, int channel) {
    PUSH(*outline, (UiPoint){x_of(view, tick->film_time), tick->values[channel]});
}

// Of the ticks in each column only the least and the greatest are kept, so that no spike is lost.
static void trace_outline(Outline *outline, const TimelinePanel *view, const Trace *trace,
                          int channel) {
    const Tick *ticks = trace->ticks.items;
    size_t end = trace_tick_at(trace, time_at(view, right_of(view->lanes))) + 2;
    end = end < trace->ticks.count ? end : trace->ticks.count;
    for (size_t i = trace_tick_at(trace, view->from); i < end;) {
        double until = ticks[i].film_time + POINTS_APART / view->scale;
        const Tick *least = &ticks[i], *most = least;
        if (least->is_cut)
            PUSH(*outline, (UiPoint){0, NAN});
        for (i++; i < end && ticks[i].film_time < until && !ticks[i].is_cut; i++) {
            float value = ticks[i].values[channel];
            least =
                value < least->values[channel] || isnan(least->values[channel]) ? &ticks[i] : least;
            most = value > most->values[channel] || isnan(most->values[channel]) ? &ticks[i] : most;
        }
        add_corner(outline, view, least < most ? least : most, channel);
        if (least != most)
            add_corner(outline, view, least < most ? most : least, channel);
    }
}

static const Outline *outline_of(TimelinePanel *view, const AbComparison *trial, int side,
                                 int channel) {
    struct Traced *traced = &view->traced[side][channel];
    const Review *review = trial_review(trial, side);
    unsigned revision = review ? trial->surveys[side].revision : 0;
    if (traced->revision != revision || traced->from != view->from ||
        traced->scale != view->scale) {
        *traced = (struct Traced){revision, view->from, view->scale, traced->outline};
        traced->outline.count = 0;
        if (review)
            trace_outline(&traced->outline, view, &review->trace, channel);
    }
    return &traced->outline;
}

typedef struct {
    UiRect place;
    double low, high;
} Axis;

static double y_of(const Axis *axis, double value) {
    return bottom_of(axis->place) -
           axis->place.height * (value - axis->low) / (axis->high - axis->low);
}

static void outline_draw(const Outline *outline, const Axis *axis, uint32_t ink) {
    for (size_t i = 1; i < outline->count; i++) {
        const UiPoint *from = &outline->items[i - 1], *to = &outline->items[i];
        if (!isnan(from->y + to->y))
            ui_line((UiPoint){from->x, y_of(axis, from->y)}, (UiPoint){to->x, y_of(axis, to->y)},
                    ink, 1);
    }
}

static void legend_draw(const Editor *editor, const Plot *plot, UiPoint at) {
    const Tick *tick = present_tick(editor, trial_side(&editor->trial));
    for (int i = 0; i < plot->channel_count; i++) {
        const ChannelInfo *channel = &channel_table[plot->channels[i]];
        char value[32], text[96];
        write_number(value, tick ? tick->values[plot->channels[i]] : NAN);
        snprintf(text, sizeof text, "%s  %s", channel->label, value);
        ui_write(at, inks[i], text);
        at.x += ui_text_size(channel->label).x + 66;
    }
    ui_write(at, INK_DIM, channel_table[plot->channels[0]].unit);
}

// The side that is not shown lies behind, in grey.
static void plot_draw(TimelinePanel *view, const Editor *editor, const Plot *plot, UiRect lane) {
    const AbComparison *trial = &editor->trial;
    Axis axis = {
        {lane.x, lane.y + TITLE_HEIGHT, lane.width, fmax(lane.height - TITLE_HEIGHT - 3, 1)}, 0, 0};
    for (int i = 0; i < SIDES * plot->channel_count; i++) {
        const Outline *outline = outline_of(view, trial, i % SIDES, plot->channels[i / SIDES]);
        EACH (point, *outline) {
            axis.low = fmin(axis.low, point->y);
            axis.high = fmax(axis.high, point->y);
        }
    }
    char top[32];
    write_number(top, axis.high);
    ui_write((UiPoint){lane.x - 8 - ui_text_size(top).x, axis.place.y - 8}, INK_DIM, top);
    axis.high = fmax(axis.high, axis.low + 1e-3);
    ui_clip_begin(lane);
    ui_fill((UiRect){lane.x, lane.y, lane.width, 1}, INK_CONTROL, 0);
    int shown = trial_side(trial);
    for (int i = plot->channel_count; i-- > 0;)
        outline_draw(outline_of(view, trial, !shown, plot->channels[i]), &axis, 0x6a7080ffU);
    for (int i = plot->channel_count; i-- > 0;)
        outline_draw(outline_of(view, trial, shown, plot->channels[i]), &axis, inks[i]);
    legend_draw(editor, plot, (UiPoint){lane.x + 8, lane.y});
    ui_clip_end();
}

static void findings_draw(const TimelinePanel *view, const Review *review, UiRect lane,
                          UiMouse pointer) {
    const Tick *ticks = review->trace.ticks.items;
    const Finding *pointed = NULL;
    ui_clip_begin(lane);
    EACH (finding, review->findings) {
        const Tick *last = &ticks[finding->ticks.end - 1];
        double left = fmax(x_of(view, ticks[finding->ticks.first].film_time), lane.x - 20),
               right = fmin(x_of(view, last->film_time + last->duration), right_of(lane) + 20);
        UiRect mark = {left - 1, lane.y + 4, fmax(right - left + 1, 3), lane.height - 7};
        if (right < left)
            continue;
        ui_fill(mark, INK_RED, 0);
        if (!pointed &&
            is_within((UiRect){mark.x - 3, lane.y, mark.width + 6, lane.height}, pointer.at))
            pointed = finding;
    }
    ui_clip_end();
    if (pointed)
        ui_tip(pointed->text);
}

void plots_draw(TimelinePanel *view, const Editor *editor, unsigned chosen, UiMouse pointer) {
    const Review *review = trial_review(&editor->trial, trial_side(&editor->trial));
    UiRect rest = view->plots_place, findings = cut_top(&rest, FINDINGS_HEIGHT);
    ui_fill((UiRect){findings.x, findings.y, findings.width, 1}, INK_CONTROL, 0);
    ui_write((UiPoint){view->names_x, findings.y}, INK_DIM, "Findings");
    if (review)
        findings_draw(view, review, findings, pointer);
    double height = rest.height / fmax(__builtin_popcount(chosen), 1);
    for (int plot = 0; plot < PLOT_COUNT; plot++) {
        if (chosen >> plot & 1)
            plot_draw(view, editor, &plot_table[plot], cut_top(&rest, height));
    }
}
