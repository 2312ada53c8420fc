#include "review/summary.h"

#include <string.h>

#include "base/statistics.h"
#include "measure/lock_on_stats.h"
#include "measure/look_response.h"
#include "measure/settling.h"

static const double CM_PER_INCH = 2.54;

typedef struct {
    const Trace *trace;
    unsigned has;
    const char *group;
    Summary figures;
} Summing;

double round_to_digits(double value, int digits) {
    if (value == 0 || !isfinite(value))
        return value + 0.0;
    double scale = pow(10, fmin(digits - 1 - floor(log10(fabs(value))), 22));
    return scale >= 1 ? round(value * scale) / scale + 0.0
                      : round(value * scale) * round(1 / scale);
}

static SummaryFigure *add(Summing *summing, const char *name, const char *label, const char *unit,
                          unsigned needs, double value) {
    bool is_known = !(needs & ~summing->has) && isfinite(value);
    PUSH(summing->figures,
         (SummaryFigure){"", summing->group, label, unit, NULL,
                         is_known ? round_to_digits(value, 6) : NAN,
                         is_known ? NULL : missing_feature_reason(needs, summing->has)});
    SummaryFigure *figure = &summing->figures.items[summing->figures.count - 1];
    snprintf(figure->name, sizeof figure->name, "%s", name);
    return figure;
}

static void add_counts(Summing *summing, const Findings *findings) {
    summing->group = "Findings";
    add(summing, "findings", "Findings", "", HAS_CAMERA, (double)findings->count);
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        const struct FindingKindInfo *type = &finding_kinds[kind];
        double count = trace_has_values(summing->trace, type->channel) ? 0 : NAN;
        EACH (finding, *findings)
            count += finding->kind == kind;
        add(summing, type->count_figure_name, type->title, "",
            channel_table[type->channel].required_features, count);
    }
}

// Each tick weighs as long as it lasts.
static void add_channel(Summing *summing, int number) {
    static const char *const stats[] = {"min", "mean", "p95", "max", "time"};
    const ChannelInfo *channel = &channel_table[number];
    WeightedValues tally = {0};
    double least = NAN, most = NAN, sum = 0, seconds = 0;
    EACH (tick, summing->trace->ticks) {
        double value = tick->values[number];
        if (isnan(value))
            continue;
        least = value >= least ? least : value;
        most = value <= most ? most : value;
        sum += value * tick->duration;
        seconds += tick->duration;
        if (channel->stats & STAT_P95)
            PUSH(tally, (WeightedValue){value, tick->duration});
    }
    const double values[] = {least, seconds > 0 ? sum / seconds : least,
                             weighted_quantile(&tally, 0.95), most, isnan(least) ? NAN : sum};
    free(tally.items);
    summing->group = channel->group;
    for (size_t i = 0; i < COUNT_OF(stats); i++) {
        char name[sizeof(SummaryFigure){0}.name];
        snprintf(name, sizeof name, "%s_%s", channel->name, stats[i]);
        bool is_time = 1U << i == STAT_TIME;
        if (channel->stats & 1U << i)
            add(summing, name, channel->label, is_time ? "s" : channel->unit,
                channel->required_features, values[i])
                ->statistic = is_time ? NULL : stats[i];
    }
}

static void add_channels(Summing *summing, int first, int end) {
    for (int channel = first; channel < end; channel++)
        add_channel(summing, channel);
}

static void add_locks(Summing *summing) {
    const unsigned locking = HAS_CAMERA | HAS_TARGET, switching = locking | HAS_TARGET_SWITCH;
    LockOnStats locks = lock_on_stats_measure(summing->trace);
    summing->has |= (locks.switch_count ? HAS_TARGET_SWITCH : 0) |
                    (locks.acquired_count ? HAS_ACQUIRED_TARGET : 0);
    add(summing, "switches", "Switches", "", locking, (double)locks.switch_count);
    add(summing, "unacquired_switches", "Switches never acquired", "", locking,
        (double)(locks.switch_count - locks.acquired_count));
    add(summing, "acquire_time_mean", "Time to acquire", "s", switching | HAS_ACQUIRED_TARGET,
        locks.mean_acquire_seconds)
        ->statistic = "mean";
    add(summing, "acquire_time_max", "Time to acquire", "s", switching | HAS_ACQUIRED_TARGET,
        locks.max_acquire_seconds)
        ->statistic = "max";
    add(summing, "switch_turn_speed_max", "Turning on a switch", "deg/s", switching,
        locks.peak_turn_speed)
        ->statistic = "max";
    add(summing, "side_flips", "Side flips", "", locking, (double)locks.side_flip_count);
}

static void add_settling(Summing *summing) {
    const unsigned subject = HAS_CAMERA | HAS_SUBJECT, stop = subject | HAS_SUBJECT_STOP;
    const unsigned look = HAS_CAMERA | HAS_LOOK_INPUT | HAS_LOOK_RESPONSE,
                   look_stop = look | HAS_LOOK_STOP;
    SettlingStats moving = settling_after_subject_stops(summing->trace),
                  looking = settling_after_look_stops(summing->trace);
    summing->has |=
        (moving.stop_count ? HAS_SUBJECT_STOP : 0) | (looking.stop_count ? HAS_LOOK_STOP : 0);
    summing->group = "After a stop";
    add(summing, "stops", "Subject's stops", "", subject, (double)moving.stop_count);
    add(summing, "unsettled_stops", "Subject's stops too short to settle", "", subject,
        (double)moving.unsettled_count);
    add(summing, "settling_time_mean", "Settling time", "s", stop, moving.mean_seconds)->statistic =
        "mean";
    add(summing, "settling_time_max", "Settling time", "s", stop, moving.max_seconds)->statistic =
        "max";
    add(summing, "overshoot", "Overshoot", "share", stop, moving.overshoot_ratio);
    add(summing, "overshoot_distance", "Overshoot distance", "m", stop, moving.overshoot_size);
    add(summing, "look_stops", "Look's stops", "", look, (double)looking.stop_count);
    add(summing, "unsettled_look_stops", "Look's stops too short to settle", "", look,
        (double)looking.unsettled_count);
    add(summing, "look_settling_time_mean", "Look's settling time", "s", look_stop,
        looking.mean_seconds)
        ->statistic = "mean";
    add(summing, "look_settling_time_max", "Look's settling time", "s", look_stop,
        looking.max_seconds)
        ->statistic = "max";
    add(summing, "look_overshoot", "Look's overshoot", "share", look_stop, looking.overshoot_ratio);
    add(summing, "look_overshoot_angle", "Look's overshoot angle", "deg", look_stop,
        looking.overshoot_size);
}

static void add_response(Summing *summing) {
    const Trace *trace = summing->trace;
    const unsigned answering = HAS_CAMERA | HAS_LOOK_INPUT | HAS_LOOK_RESPONSE | HAS_REAL_TIME;
    const LookResponse *response = look_response_strongest(trace),
                       *mouse = &trace->look_responses[RIG_LOOK_X];
    double delay = response ? (double)response->delay_ticks : NAN;
    add(summing, "delay_ticks", "Delay of look", "ticks", answering, delay);
    add(summing, "delay_time", "Delay of look, as a time", "s", answering,
        delay * trace->tick_seconds);
    double degrees = fabs(number_or(
        trace->degrees_per_count,
        mouse->explained_degrees > 0 && trace->features & HAS_MOUSE_COUNTS ? mouse->gain : NAN));
    unsigned needs = !isnan(degrees)
                         ? HAS_CAMERA
                         : HAS_CAMERA | HAS_MOUSE | HAS_MOUSE_COUNTS | HAS_MOUSE_RESPONSE;
    add(summing, "degrees_per_count", "A count of the mouse", "deg", needs, degrees);
    add(summing, "cm_per_360", "A full turn", "cm", needs | HAS_DPI,
        360 / degrees / trace->settings.mouse_dpi * CM_PER_INCH);
}

Summary summary_compute(const Trace *trace, const Findings *findings, const Spectrum *spectrum) {
    const unsigned shaking = HAS_CAMERA | HAS_UNSHAKEN_VIEW | HAS_SHAKE;
    Summing summing = {trace, trace->features};
    size_t count = trace->ticks.count;
    add_counts(&summing, findings);
    add_channels(&summing, CHANNEL_IN_GEOMETRY, CHANNEL_COUNT);
    summing.group = "The film";
    add(&summing, "duration", "Length", "s", 0,
        count ? trace->ticks.items[count - 1].film_time - trace->ticks.items[0].film_time : 0);
    add(&summing, "ticks", "Ticks", "", 0, (double)count);
    add_channels(&summing, 0, CHANNEL_SUBJECT);
    add(&summing, "shake_frequency_mean", "Shake frequency", "Hz", shaking, spectrum->mean_hz)
        ->statistic = "mean";
    add(&summing, "shake_frequency_peak", "Strongest frequency", "Hz", shaking, spectrum->peak_hz);
    add_channels(&summing, CHANNEL_SUBJECT, CHANNEL_LOOK_X);
    add_locks(&summing);
    add_channels(&summing, CHANNEL_LOOK_X, CHANNEL_IN_GEOMETRY);
    add_response(&summing);
    add_settling(&summing);
    return summing.figures;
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
