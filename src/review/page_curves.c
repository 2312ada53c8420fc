// Reduces a trace's measurements to as many values as the page has room for.
//
// A tick is one instant at which the camera is measured, usually one step of the game. A filmstrip
// is a row of pictures of one finding, which is a fault of the camera. A short film's ticks all go
// in. Of a long film, only the ticks near a filmstrip do. The rest are gathered into buckets, of
// which the minimum and the maximum are kept.
#include "review/page_curves.h"

#include "review/report_json.h"

enum { MAX_VALUES = 400000, VALUE_DIGITS = 4 };
enum { TIME_SERIES_COUNT = 3 }; // the tick, the film time and the world time
enum { HEAT_MAP_COLUMNS = 64, HEAT_MAP_ROWS = 36, HEAT_MAP_DIGITS = 3 };
static const double DETAIL_RADIUS_SECONDS = 0.5; // around a filmstrip's finding

typedef ARRAY(TickRange) TickBuckets;

static bool is_in_any_plot(int channel) {
    for (const Plot *plot = plot_table; plot < plot_table + PLOT_COUNT; plot++) {
        for (int i = 0; i < plot->channel_count; i++) {
            if (plot->channels[i] == channel)
                return true;
        }
    }
    return false;
}

// Returns a flag for each tick, for free(): whether it gets a bucket to itself. The filmstrips'
// frames all do, and up to `budget` ticks around their findings.
static bool *mark_detailed_ticks(const Trace *trace, const Filmstrips *strips, size_t budget) {
    const size_t radius = trace_ticks_in(trace, DETAIL_RADIUS_SECONDS);
    bool *is_detailed = rt_alloc(trace->ticks.count, sizeof *is_detailed);
    EACH (strip, *strips) {
        for (size_t i = 0; i < strip->frame_count; i++)
            is_detailed[strip->ticks[i]] = true;
        const size_t centre = strip->finding->key_tick;
        const size_t first = centre > radius ? centre - radius : 0;
        for (size_t i = first; budget > 0 && i <= centre + radius && i < trace->ticks.count; i++) {
            is_detailed[i] = true;
            budget--;
        }
    }
    return is_detailed;
}

static TickBuckets make_buckets(const Trace *trace, const Filmstrips *strips, size_t series_count) {
    const size_t tick_count = trace->ticks.count;
    const size_t values_per_series = MAX_VALUES / (series_count + TIME_SERIES_COUNT);
    // A long film has about this many full buckets, of two values each, and up to as many detailed
    // ticks, of one. That makes three quarters of the values, and leaves a quarter spare.
    const size_t bucket_budget = values_per_series / 4;
    const size_t max_length = tick_count <= values_per_series ? 1 : tick_count / bucket_budget + 1;
    bool *is_detailed = mark_detailed_ticks(trace, strips, bucket_budget);
    TickBuckets buckets = {0};
    size_t first = 0;
    while (first < tick_count) {
        size_t end = first + 1;
        while (end < tick_count && end - first < max_length && !is_detailed[first] &&
               !is_detailed[end])
            end++;
        PUSH(buckets, (TickRange){first, end});
        first = end;
    }
    free(is_detailed);
    return buckets;
}

// Anything past five decimals is rounding error.
static double round_for_plot(double value) {
    return round_to_digits(round(value * 1e5) / 1e5, VALUE_DIGITS);
}

// A number, or [minimum, maximum], or null.
static json_t *bucket_json(const Trace *trace, TickRange bucket, int channel) {
    double min = NAN;
    double max = NAN;
    for (size_t i = bucket.first; i < bucket.end; i++) {
        min = fmin(min, trace->ticks.items[i].values[channel]);
        max = fmax(max, trace->ticks.items[i].values[channel]);
    }
    min = round_for_plot(min);
    max = round_for_plot(max);
    if (min < max)
        return json_pack("[o, o]", review_number_json(min), review_number_json(max));
    return review_number_json(min);
}

// An object with a list of values for each channel that is included.
static json_t *series_json(const Trace *trace, const TickBuckets *buckets,
                           const bool is_included[CHANNEL_COUNT]) {
    json_t *series = json_object();
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (!is_included[channel])
            continue;
        json_t *values = json_array();
        EACH (bucket, *buckets)
            json_array_append_new(values, bucket_json(trace, *bucket, channel));
        json_object_set_new(series, channel_table[channel].name, values);
    }
    return series;
}

static json_t *plot_json(const Plot *plot) {
    json_t *lines = json_array();
    for (int i = 0; i < plot->channel_count; i++) {
        const ChannelInfo *channel = &channel_table[plot->channels[i]];
        json_array_append_new(
            lines, json_pack("{s:s, s:s}", "name", channel->name, "label", channel->label));
    }
    json_t *json = json_object();
    json_object_set_new(json, "title", json_string(plot->title));
    json_object_set_new(json, "unit", json_string(channel_table[plot->channels[0]].unit));
    json_object_set_new(json, "extra", json_boolean(plot->rank == PLOT_EXTRA));
    json_object_set_new(json, "lines", lines);
    return json;
}

static json_t *time_json(double seconds) {
    return review_number_json(round(seconds * 1e4) / 1e4);
}

// Adds the lists of each bucket's first tick, and of that tick's two times.
static void add_time_series(json_t *curves, const Trace *trace, const TickBuckets *buckets) {
    json_t *ticks = json_array();
    json_t *film_times = json_array();
    json_t *world_times = json_array();
    EACH (bucket, *buckets) {
        const Tick *tick = &trace->ticks.items[bucket->first];
        json_array_append_new(ticks, json_integer((json_int_t)bucket->first));
        json_array_append_new(film_times, time_json(tick->film_time));
        json_array_append_new(world_times, time_json(tick->world_time));
    }
    json_object_set_new(curves, "tick", ticks);
    json_object_set_new(curves, "film_time", film_times);
    json_object_set_new(curves, "world_time", world_times);
}

json_t *page_curves_json(const Comparison *comparison, const Filmstrips *strips) {
    bool is_included[MAX_COMPARISON_SIDES][CHANNEL_COUNT] = {0};
    size_t series_count = 0;
    for (size_t side = 0; side < comparison->side_count; side++) {
        const Trace *trace = &comparison->sides[side].review.trace;
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            if (is_in_any_plot(channel) && trace_has_values(trace, channel)) {
                is_included[side][channel] = true;
                series_count++;
            }
        }
    }
    const Trace *first_trace = &comparison->sides[0].review.trace;
    TickBuckets buckets = make_buckets(first_trace, strips, series_count);
    json_t *plots = json_array();
    for (size_t i = 0; i < PLOT_COUNT; i++)
        json_array_append_new(plots, plot_json(&plot_table[i]));
    json_t *sides = json_array();
    for (size_t side = 0; side < comparison->side_count; side++)
        json_array_append_new(
            sides, series_json(&comparison->sides[side].review.trace, &buckets, is_included[side]));

    json_t *curves = json_object();
    json_object_set_new(curves, "plots", plots);
    add_time_series(curves, first_trace, &buckets);
    json_object_set_new(curves, "sides", sides);
    free(buckets.items);
    return curves;
}

json_t *page_heat_map_json(const Trace *trace, int body_channels) {
    if (!trace_has_values(trace, body_channels + FRAMING_X))
        return json_null();
    double seconds[HEAT_MAP_ROWS][HEAT_MAP_COLUMNS] = {0};
    EACH (tick, trace->ticks) {
        const double x = tick->values[body_channels + FRAMING_X];
        const double y = tick->values[body_channels + FRAMING_Y];
        if (isnan(x))
            continue;
        const int row = (int)fmin(y * HEAT_MAP_ROWS, HEAT_MAP_ROWS - 1);
        const int column = (int)fmin(x * HEAT_MAP_COLUMNS, HEAT_MAP_COLUMNS - 1);
        seconds[row][column] += tick->duration;
    }
    json_t *rows = json_array();
    for (int row = 0; row < HEAT_MAP_ROWS; row++) {
        json_t *cells = json_array();
        for (int column = 0; column < HEAT_MAP_COLUMNS; column++)
            json_array_append_new(
                cells, review_number_json(round_to_digits(seconds[row][column], HEAT_MAP_DIGITS)));
        json_array_append_new(rows, cells);
    }
    return rows;
}
