#include "review/summary.h"

#include <stdio.h>
#include <string.h>

#include "base/statistics.h"
#include "measure/lock_on_stats.h"
#include "measure/look_response.h"
#include "measure/settling.h"

static const double CM_PER_INCH = 2.54;
static const double MAX_EXACT_POWER_OF_TEN = 22; // in a double

typedef struct {
    const Trace *trace;
    unsigned features; // the trace's, and those that are found while it is summarised
    const char *group; // of the figures that are added next
    Summary figures;
} SummaryBuilder;

double round_to_digits(double value, int digits) {
    if (value == 0 || !isfinite(value))
        return value + 0.0; // adding 0.0 turns -0 into 0
    const double decimals = digits - 1 - floor(log10(fabs(value)));
    const double scale = pow(10, fmin(decimals, MAX_EXACT_POWER_OF_TEN));
    // A scale below 1 is inexact, but its reciprocal rounds to an exact power of ten.
    if (scale < 1)
        return round(value * scale) * round(1 / scale);
    return round(value * scale) / scale + 0.0;
}

// `statistic` may be NULL. The figure is unavailable if a required feature is missing.
static void add_statistic(SummaryBuilder *builder, const char *name, const char *label,
                          const char *statistic, const char *unit, unsigned required_features,
                          double value) {
    SummaryFigure figure = {.group = builder->group,
                            .label = label,
                            .unit = unit,
                            .statistic = statistic,
                            .value = NAN};
    snprintf(figure.name, sizeof figure.name, "%s", name);
    if (required_features & ~builder->features || !isfinite(value))
        figure.unavailable_reason = missing_feature_reason(required_features, builder->features);
    else
        figure.value = round_to_digits(value, FIGURE_DIGITS);
    PUSH(builder->figures, figure);
}

static void add_figure(SummaryBuilder *builder, const char *name, const char *label,
                       const char *unit, unsigned required_features, double value) {
    add_statistic(builder, name, label, NULL, unit, required_features, value);
}

static void add_count(SummaryBuilder *builder, const char *name, const char *label,
                      unsigned required_features, size_t count) {
    add_figure(builder, name, label, "", required_features, (double)count);
}

static void add_finding_counts(SummaryBuilder *builder, const Findings *findings) {
    builder->group = "Findings";
    add_count(builder, "findings", "Findings", HAS_CAMERA, findings->count);
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        const FindingKindInfo *info = &finding_kinds[kind];
        size_t count = 0;
        EACH (finding, *findings) {
            if (finding->kind == kind)
                count++;
        }
        const bool was_checked = trace_has_values(builder->trace, info->channel);
        add_figure(builder, info->count_figure_name, info->title, "",
                   channel_table[info->channel].required_features,
                   was_checked ? (double)count : NAN);
    }
}

// Each is NAN if the channel has no values.
typedef struct {
    double min, mean, p95, max;
    double integral; // over film time
} ChannelStats;

// Each tick is weighted by its duration.
static ChannelStats measure_channel(const Trace *trace, int channel) {
    const bool needs_p95 = channel_table[channel].stats & STAT_P95;
    WeightedValues values = {0};
    ChannelStats stats = {.min = NAN, .max = NAN};
    double seconds = 0;
    EACH (tick, trace->ticks) {
        const double value = tick->values[channel];
        if (isnan(value))
            continue;
        // These tests are negated so that the first value replaces the initial NAN.
        if (!(value >= stats.min))
            stats.min = value;
        if (!(value <= stats.max))
            stats.max = value;
        stats.integral += value * tick->duration;
        seconds += tick->duration;
        if (needs_p95)
            PUSH(values, (WeightedValue){.value = value, .weight = tick->duration});
    }
    stats.mean = seconds > 0 ? stats.integral / seconds : stats.min;
    stats.p95 = weighted_quantile(&values, 0.95);
    if (isnan(stats.min))
        stats.integral = NAN;
    free(values.items);
    return stats;
}

// Adds the figure "<channel>_<suffix>", if the channel's table row asks for that statistic.
static void add_channel_statistic(SummaryBuilder *builder, const ChannelInfo *channel,
                                  ChannelStatistic statistic, const char *suffix, double value) {
    if (!(channel->stats & statistic))
        return;
    char name[FIGURE_NAME_SIZE];
    snprintf(name, sizeof name, "%s_%s", channel->name, suffix);
    if (statistic == STAT_TIME)
        add_figure(builder, name, channel->label, "s", channel->required_features, value);
    else
        add_statistic(builder, name, channel->label, suffix, channel->unit,
                      channel->required_features, value);
}

// Adds the channels from `first` up to, but not including, `end`.
static void add_channels(SummaryBuilder *builder, int first, int end) {
    for (int index = first; index < end; index++) {
        const ChannelInfo *channel = &channel_table[index];
        const ChannelStats stats = measure_channel(builder->trace, index);
        builder->group = channel->group;
        add_channel_statistic(builder, channel, STAT_MIN, "min", stats.min);
        add_channel_statistic(builder, channel, STAT_MEAN, "mean", stats.mean);
        add_channel_statistic(builder, channel, STAT_P95, "p95", stats.p95);
        add_channel_statistic(builder, channel, STAT_MAX, "max", stats.max);
        add_channel_statistic(builder, channel, STAT_TIME, "time", stats.integral);
    }
}

static void add_film_length(SummaryBuilder *builder) {
    const Tick *ticks = builder->trace->ticks.items;
    const size_t count = builder->trace->ticks.count;
    const double seconds = count > 0 ? ticks[count - 1].film_time - ticks[0].film_time : 0;
    builder->group = "The film";
    add_figure(builder, "duration", "Length", "s", 0, seconds);
    add_count(builder, "ticks", "Ticks", 0, count);
}

static void add_shake_frequencies(SummaryBuilder *builder, const Spectrum *spectrum) {
    const unsigned needs_shake = HAS_CAMERA | HAS_UNSHAKEN_VIEW | HAS_SHAKE;
    add_statistic(builder, "shake_frequency_mean", "Shake frequency", "mean", "Hz", needs_shake,
                  spectrum->mean_hz);
    add_figure(builder, "shake_frequency_peak", "Strongest frequency", "Hz", needs_shake,
               spectrum->peak_hz);
}

static void add_lock_on(SummaryBuilder *builder) {
    const unsigned needs_target = HAS_CAMERA | HAS_TARGET;
    const unsigned needs_switch = needs_target | HAS_TARGET_SWITCH;
    const unsigned needs_acquired = needs_switch | HAS_ACQUIRED_TARGET;
    const LockOnStats stats = lock_on_stats_measure(builder->trace);
    if (stats.switch_count > 0)
        builder->features |= HAS_TARGET_SWITCH;
    if (stats.acquired_count > 0)
        builder->features |= HAS_ACQUIRED_TARGET;
    add_count(builder, "switches", "Switches", needs_target, stats.switch_count);
    add_count(builder, "unacquired_switches", "Switches never acquired", needs_target,
              stats.switch_count - stats.acquired_count);
    add_statistic(builder, "acquire_time_mean", "Time to acquire", "mean", "s", needs_acquired,
                  stats.mean_acquire_seconds);
    add_statistic(builder, "acquire_time_max", "Time to acquire", "max", "s", needs_acquired,
                  stats.max_acquire_seconds);
    add_statistic(builder, "switch_turn_speed_max", "Turning on a switch", "max", "deg/s",
                  needs_switch, stats.peak_turn_speed);
    add_count(builder, "side_flips", "Side flips", needs_target, stats.side_flip_count);
}

static void add_subject_stops(SummaryBuilder *builder) {
    const unsigned needs_subject = HAS_CAMERA | HAS_SUBJECT;
    const unsigned needs_stop = needs_subject | HAS_SUBJECT_STOP;
    const SettlingStats stats = settling_after_subject_stops(builder->trace);
    if (stats.stop_count > 0)
        builder->features |= HAS_SUBJECT_STOP;
    add_count(builder, "stops", "Subject's stops", needs_subject, stats.stop_count);
    add_count(builder, "unsettled_stops", "Subject's stops too short to settle", needs_subject,
              stats.unsettled_count);
    add_statistic(builder, "settling_time_mean", "Settling time", "mean", "s", needs_stop,
                  stats.mean_seconds);
    add_statistic(builder, "settling_time_max", "Settling time", "max", "s", needs_stop,
                  stats.max_seconds);
    add_figure(builder, "overshoot", "Overshoot", "share", needs_stop, stats.overshoot_ratio);
    add_figure(builder, "overshoot_distance", "Overshoot distance", "m", needs_stop,
               stats.overshoot_size);
}

static void add_look_stops(SummaryBuilder *builder) {
    const unsigned needs_response = HAS_CAMERA | HAS_LOOK_INPUT | HAS_LOOK_RESPONSE;
    const unsigned needs_stop = needs_response | HAS_LOOK_STOP;
    const SettlingStats stats = settling_after_look_stops(builder->trace);
    if (stats.stop_count > 0)
        builder->features |= HAS_LOOK_STOP;
    add_count(builder, "look_stops", "Look's stops", needs_response, stats.stop_count);
    add_count(builder, "unsettled_look_stops", "Look's stops too short to settle", needs_response,
              stats.unsettled_count);
    add_statistic(builder, "look_settling_time_mean", "Look's settling time", "mean", "s",
                  needs_stop, stats.mean_seconds);
    add_statistic(builder, "look_settling_time_max", "Look's settling time", "max", "s", needs_stop,
                  stats.max_seconds);
    add_figure(builder, "look_overshoot", "Look's overshoot", "share", needs_stop,
               stats.overshoot_ratio);
    add_figure(builder, "look_overshoot_angle", "Look's overshoot angle", "deg", needs_stop,
               stats.overshoot_size);
}

static void add_look_delay(SummaryBuilder *builder) {
    const unsigned needs_response = HAS_CAMERA | HAS_LOOK_INPUT | HAS_LOOK_RESPONSE | HAS_REAL_TIME;
    const LookResponse *response = look_response_strongest(builder->trace);
    const double delay_ticks = response ? (double)response->delay_ticks : NAN;
    add_figure(builder, "delay_ticks", "Delay of look", "ticks", needs_response, delay_ticks);
    add_figure(builder, "delay_time", "Delay of look, as a time", "s", needs_response,
               delay_ticks * builder->trace->tick_seconds);
}

// The sensitivity is the one that the rig declares, or else the one that is fitted.
static void add_mouse_sensitivity(SummaryBuilder *builder) {
    const Trace *trace = builder->trace;
    const LookResponse *mouse = &trace->look_responses[RIG_LOOK_X];
    const bool is_fitted = mouse->explained_degrees > 0 && trace->features & HAS_MOUSE_COUNTS;
    const double degrees_per_count =
        fabs(number_or(trace->degrees_per_count, is_fitted ? mouse->gain : NAN));
    unsigned required_features = HAS_CAMERA;
    if (isnan(degrees_per_count))
        required_features |= HAS_MOUSE | HAS_MOUSE_COUNTS | HAS_MOUSE_RESPONSE;
    add_figure(builder, "degrees_per_count", "A count of the mouse", "deg", required_features,
               degrees_per_count);
    add_figure(builder, "cm_per_360", "A full turn", "cm", required_features | HAS_DPI,
               360 / degrees_per_count / trace->settings.mouse_dpi * CM_PER_INCH);
}

Summary summary_compute(const Trace *trace, const Findings *findings, const Spectrum *spectrum) {
    SummaryBuilder builder = {.trace = trace, .features = trace->features};
    add_finding_counts(&builder, findings);
    add_channels(&builder, CHANNEL_IN_GEOMETRY, CHANNEL_COUNT);
    add_film_length(&builder);
    // add_channels leaves builder.group as its last channel's. The figures that are added after
    // each of the next three calls go in that group.
    add_channels(&builder, CHANNEL_MOTION, CHANNEL_SUBJECT);
    add_shake_frequencies(&builder, spectrum);
    add_channels(&builder, CHANNEL_SUBJECT, CHANNEL_LOOK_X);
    add_lock_on(&builder);
    add_channels(&builder, CHANNEL_LOOK_X, CHANNEL_IN_GEOMETRY);
    add_look_delay(&builder);
    add_mouse_sensitivity(&builder);
    builder.group = "After a stop";
    add_subject_stops(&builder);
    add_look_stops(&builder);
    return builder.figures;
}

Summary summary_of_empty_trace(void) {
    return summary_compute(&(Trace){.tick_seconds = 1}, &(Findings){0}, &(Spectrum){0});
}

const SummaryFigure *summary_find_figure(const Summary *figures, const char *name) {
    EACH (figure, *figures) {
        if (strcmp(figure->name, name) == 0)
            return figure;
    }
    return NULL;
}
