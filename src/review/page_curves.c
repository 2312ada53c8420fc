// A page has room for only so many values. A short film's ticks all go in. Of a long one, only
// those near a filmstrip do, and the rest are gathered into spans, of which the least and the most
// are kept.
#include "review/page.h"

enum { MOST_VALUES = 400000, DIGITS = 4, MAP_COLUMNS = 64, MAP_ROWS = 36 };
static const double NEAR_SECONDS = 0.5;

typedef ARRAY(TickRange) Spans;

static bool is_plotted(const Trace *trace, int channel) {
    bool is_wanted = false;
    for (const Plot *plot = plot_table; plot < plot_table + PLOT_COUNT; plot++) {
        for (int i = 0; i < plot->channel_count; i++)
            is_wanted |= plot->channels[i] == channel;
    }
    return is_wanted && trace_has_values(trace, channel);
}

// Half of the room may go to ticks near the filmstrips.
static bool *mark_kept(const Trace *trace, const Filmstrips *strips, size_t room) {
    size_t near = trace_ticks_in(trace, NEAR_SECONDS), count = trace->ticks.count;
    bool *is_kept = rt_alloc(count, sizeof *is_kept);
    EACH (strip, *strips) {
        for (size_t i = 0; i < strip->frame_count; i++)
            is_kept[strip->ticks[i]] = true;
        size_t tick = strip->finding->key_tick;
        for (size_t i = tick > near ? tick - near : 0; room && i <= tick + near && i < count;
             i++, room--)
            is_kept[i] = true;
    }
    return is_kept;
}

static Spans spans_of(const Trace *trace, const Filmstrips *strips, size_t series) {
    size_t room = MOST_VALUES / (series + 3), count = trace->ticks.count;
    // A span takes two values.
    size_t length = count <= room ? 1 : count / (room / 4) + 1;
    bool *is_kept = mark_kept(trace, strips, room / 4);
    Spans spans = {0};
    for (TickRange span = {0}; span.first < count; span.first = span.end) {
        for (span.end++; span.end < count && span.end - span.first < length && !is_kept[span.end] &&
                         !is_kept[span.first];)
            span.end++;
        PUSH(spans, span);
    }
    free(is_kept);
    return spans;
}

// Each value is a number, or the least and the most, or null.
static json_t *series_json(const Trace *trace, const Spans *spans, int channel) {
    json_t *values = json_array();
    EACH (span, *spans) {
        double least = NAN, most = NAN;
        for (size_t i = span->first; i < span->end; i++) {
            least = fmin(least, trace->ticks.items[i].values[channel]);
            most = fmax(most, trace->ticks.items[i].values[channel]);
        }
        // What is left is rounding error.
        least = round_to_digits(round(least * 1e5) / 1e5, DIGITS);
        most = round_to_digits(round(most * 1e5) / 1e5, DIGITS);
        json_array_append_new(values, least < most ? json_pack("[oo]", review_number_json(least),
                                                               review_number_json(most))
                                                   : review_number_json(least));
    }
    return values;
}

static json_t *plots_json(void) {
    json_t *all = json_array();
    for (const Plot *plot = plot_table; plot < plot_table + PLOT_COUNT; plot++) {
        json_t *lines = json_array();
        for (int i = 0; i < plot->channel_count; i++)
            json_array_append_new(lines,
                                  json_pack("{ssss}", "name", channel_table[plot->channels[i]].name,
                                            "label", channel_table[plot->channels[i]].label));
        json_array_append_new(all, json_pack("{sssssbso}", "title", plot->title, "unit",
                                             channel_table[plot->channels[0]].unit, "extra",
                                             plot->rank == PLOT_EXTRA, "lines", lines));
    }
    return all;
}

json_t *page_curves_json(const Comparison *comparison, const Filmstrips *strips) {
    bool is_wanted[2][CHANNEL_COUNT] = {0};
    size_t count = 0;
    for (size_t side = 0; side < comparison->side_count; side++) {
        for (int channel = 0; channel < CHANNEL_COUNT; channel++)
            count += is_wanted[side][channel] =
                is_plotted(&comparison->sides[side].review.trace, channel);
    }
    const Trace *first = &comparison->sides[0].review.trace;
    Spans spans = spans_of(first, strips, count);
    json_t *ticks = json_array(), *film = json_array(), *world = json_array(),
           *sides = json_array();
    EACH (span, spans) {
        json_array_append_new(ticks, review_number_json((double)span->first));
        json_array_append_new(
            film, review_number_json(round(first->ticks.items[span->first].film_time * 1e4) / 1e4));
        json_array_append_new(
            world,
            review_number_json(round(first->ticks.items[span->first].world_time * 1e4) / 1e4));
    }
    for (size_t side = 0; side < comparison->side_count; side++) {
        json_t *series = json_object();
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            if (is_wanted[side][channel])
                json_object_set_new(
                    series, channel_table[channel].name,
                    series_json(&comparison->sides[side].review.trace, &spans, channel));
        }
        json_array_append_new(sides, series);
    }
    free(spans.items);
    return json_pack("{sososososo}", "plots", plots_json(), "tick", ticks, "film_time", film,
                     "world_time", world, "sides", sides);
}

json_t *page_heat_map_json(const Trace *trace, int seen) {
    if (!trace_has_values(trace, seen + FRAMING_X))
        return json_null();
    double seconds[MAP_ROWS][MAP_COLUMNS] = {0};
    EACH (tick, trace->ticks) {
        double x = tick->values[seen + FRAMING_X], y = tick->values[seen + FRAMING_Y];
        if (!isnan(x))
            seconds[(int)fmin(y * MAP_ROWS, MAP_ROWS - 1)]
                   [(int)fmin(x * MAP_COLUMNS, MAP_COLUMNS - 1)] += tick->duration;
    }
    json_t *rows = json_array();
    for (int y = 0; y < MAP_ROWS; y++) {
        json_t *row = json_array();
        for (int x = 0; x < MAP_COLUMNS; x++)
            json_array_append_new(row, review_number_json(round_to_digits(seconds[y][x], 3)));
        json_array_append_new(rows, row);
    }
    return rows;
}
