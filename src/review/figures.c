#include "review/figures.h"

#include <string.h>

#include "measure/locks.h"
#include "base/statistics.h"
#include "measure/response.h"
#include "measure/settling.h"

static const double CM_PER_INCH = 2.54;

typedef struct {
    const Trace *trace;
    unsigned has;
    const char *group;
    Figures figures;
} Summing;

double rounded(double value, int digits) {
    if (value == 0 || !isfinite(value))
        return value + 0.0;
    double scale = pow(10, fmin(digits - 1 - floor(log10(fabs(value))), 22));
    return scale >= 1 ? round(value * scale) / scale + 0.0
                      : round(value * scale) * round(1 / scale);
}

static Statistic *add(Summing *summing, const char *name, const char *label, const char *unit,
                      unsigned needs, double value) {
    bool is_known = !(needs & ~summing->has) && isfinite(value);
    PUSH(summing->figures,
         (Statistic){"", summing->group, label, unit, NULL, is_known ? rounded(value, 6) : NAN,
                     is_known ? NULL : lack_reason(needs, summing->has)});
    Statistic *figure = &summing->figures.items[summing->figures.count - 1];
    snprintf(figure->name, sizeof figure->name, "%s", name);
    return figure;
}

static void add_counts(Summing *summing, const Findings *findings) {
    summing->group = "Findings";
    add(summing, "findings", "Findings", "", HAS_CAMERA, (double)findings->count);
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        const struct FindingType *type = &finding_types[kind];
        double count = trace_has_values(summing->trace, type->channel) ? 0 : NAN;
        EACH (finding, *findings)
            count += finding->kind == kind;
        add(summing, type->figure, type->title, "", channels[type->channel].needs, count);
    }
}

// Each tick weighs as long as it lasts.
static void add_channel(Summing *summing, int number) {
    static const char *const stats[] = {"min", "mean", "p95", "max", "time"};
    const Quantity *channel = &channels[number];
    WeightedValues tally = {0};
    double least = NAN, most = NAN, sum = 0, seconds = 0;
    EACH (tick, summing->trace->ticks) {
        double value = tick->values[number];
        if (isnan(value))
            continue;
        least = value >= least ? least : value;
        most = value <= most ? most : value;
        sum += value * tick->seconds;
        seconds += tick->seconds;
        if (channel->stats & STAT_P95)
            PUSH(tally, (WeightedValue){value, tick->seconds});
    }
    const double values[] = {least, seconds > 0 ? sum / seconds : least, weighted_quantile(&tally, 0.95),
                             most, isnan(least) ? NAN : sum};
    free(tally.items);
    summing->group = channel->group;
    for (size_t i = 0; i < COUNT_OF(stats); i++) {
        char name[sizeof(Statistic){0}.name];
        snprintf(name, sizeof name, "%s_%s", channel->name, stats[i]);
        bool is_time = 1U << i == STAT_TIME;
        if (channel->stats & 1U << i)
            add(summing, name, channel->label, is_time ? "s" : channel->unit, channel->needs,
                values[i])
                ->stat = is_time ? NULL : stats[i];
    }
}

static void add_channels(Summing *summing, int first, int end) {
    for (int channel = first; channel < end; channel++)
        add_channel(summing, channel);
}

static void add_locks(Summing *summing) {
    const unsigned locking = HAS_CAMERA | HAS_TARGET, switching = locking | HAS_SWITCH;
    Locks locks = locks_measure(summing->trace);
    summing->has |= (locks.switches ? HAS_SWITCH : 0) | (locks.acquired ? HAS_ACQUIRED : 0);
    add(summing, "switches", "Switches", "", locking, (double)locks.switches);
    add(summing, "unacquired_switches", "Switches never acquired", "", locking,
        (double)(locks.switches - locks.acquired));
    add(summing, "acquire_time_mean", "Time to acquire", "s", switching | HAS_ACQUIRED,
        locks.mean_seconds)
        ->stat = "mean";
    add(summing, "acquire_time_max", "Time to acquire", "s", switching | HAS_ACQUIRED,
        locks.most_seconds)
        ->stat = "max";
    add(summing, "switch_turn_speed_max", "Turning on a switch", "deg/s", switching,
        locks.peak_turn)
        ->stat = "max";
    add(summing, "side_flips", "Side flips", "", locking, (double)locks.side_flips);
}

static void add_settling(Summing *summing) {
    const unsigned subject = HAS_CAMERA | HAS_SUBJECT, stop = subject | HAS_STOP;
    const unsigned look = HAS_CAMERA | HAS_LOOK | HAS_RESPONSE, look_stop = look | HAS_LOOK_STOP;
    Settling moving = settling_after_subject(summing->trace),
             looking = settling_after_look(summing->trace);
    summing->has |= (moving.stops ? HAS_STOP : 0) | (looking.stops ? HAS_LOOK_STOP : 0);
    summing->group = "After a stop";
    add(summing, "stops", "Subject's stops", "", subject, (double)moving.stops);
    add(summing, "unsettled_stops", "Subject's stops too short to settle", "", subject,
        (double)moving.cut_short);
    add(summing, "settling_time_mean", "Settling time", "s", stop, moving.mean_seconds)->stat =
        "mean";
    add(summing, "settling_time_max", "Settling time", "s", stop, moving.most_seconds)->stat =
        "max";
    add(summing, "overshoot", "Overshoot", "share", stop, moving.overshoot);
    add(summing, "overshoot_distance", "Overshoot distance", "m", stop, moving.overshoot_size);
    add(summing, "look_stops", "Look's stops", "", look, (double)looking.stops);
    add(summing, "unsettled_look_stops", "Look's stops too short to settle", "", look,
        (double)looking.cut_short);
    add(summing, "look_settling_time_mean", "Look's settling time", "s", look_stop,
        looking.mean_seconds)
        ->stat = "mean";
    add(summing, "look_settling_time_max", "Look's settling time", "s", look_stop,
        looking.most_seconds)
        ->stat = "max";
    add(summing, "look_overshoot", "Look's overshoot", "share", look_stop, looking.overshoot);
    add(summing, "look_overshoot_angle", "Look's overshoot angle", "deg", look_stop,
        looking.overshoot_size);
}

static void add_response(Summing *summing) {
    const Trace *trace = summing->trace;
    const unsigned answering = HAS_CAMERA | HAS_LOOK | HAS_RESPONSE | HAS_REAL_TIME;
    const Response *response = response_to_player(trace), *mouse = &trace->responses[RIG_LOOK_X];
    double delay = response ? (double)response->delay : NAN;
    add(summing, "delay_ticks", "Delay of look", "ticks", answering, delay);
    add(summing, "delay_time", "Delay of look, as a time", "s", answering, delay * trace->usual);
    double degrees =
        fabs(given_or(trace->degrees_per_count,
                      mouse->evidence > 0 && trace->has & HAS_COUNTS ? mouse->gain : NAN));
    unsigned needs =
        !isnan(degrees) ? HAS_CAMERA : HAS_CAMERA | HAS_MOUSE | HAS_COUNTS | HAS_MOUSE_RESPONSE;
    add(summing, "degrees_per_count", "A count of the mouse", "deg", needs, degrees);
    add(summing, "cm_per_360", "A full turn", "cm", needs | HAS_DPI,
        360 / degrees / trace->settings.dpi * CM_PER_INCH);
}

Figures figures_of(const Trace *trace, const Findings *findings, const Spectrum *spectrum) {
    const unsigned shaking = HAS_CAMERA | HAS_UNSHAKEN | HAS_SHAKE;
    Summing summing = {trace, trace->has};
    size_t count = trace->ticks.count;
    add_counts(&summing, findings);
    add_channels(&summing, CHANNEL_IN_GEOMETRY, CHANNELS);
    summing.group = "The film";
    add(&summing, "duration", "Length", "s", 0,
        count ? trace->ticks.items[count - 1].film_time - trace->ticks.items[0].film_time : 0);
    add(&summing, "ticks", "Ticks", "", 0, (double)count);
    add_channels(&summing, 0, CHANNEL_SUBJECT);
    add(&summing, "shake_frequency_mean", "Shake frequency", "Hz", shaking, spectrum->mean)->stat =
        "mean";
    add(&summing, "shake_frequency_peak", "Strongest frequency", "Hz", shaking, spectrum->peak);
    add_channels(&summing, CHANNEL_SUBJECT, CHANNEL_LOOK_X);
    add_locks(&summing);
    add_channels(&summing, CHANNEL_LOOK_X, CHANNEL_IN_GEOMETRY);
    add_response(&summing);
    add_settling(&summing);
    return summing.figures;
}

Figures figures_blank(void) {
    return figures_of(&(Trace){.usual = 1}, &(Findings){0}, &(Spectrum){0});
}

const Statistic *figures_find(const Figures *figures, const char *name) {
    EACH (figure, *figures) {
        if (strcmp(figure->name, name) == 0)
            return figure;
    }
    return NULL;
}
