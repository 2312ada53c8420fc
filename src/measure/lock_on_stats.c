// A "lock" here is a run of ticks with one target, or with none, and no cut.
#include "measure/lock_on_stats.h"

#include "base/statistics.h"

// A target's resting place on screen is its median place in the second half of this much of a lock.
static const double ACQUIRE_WINDOW_SECONDS = 6;
// The peak turn is looked for over at least this long after a switch.
static const double MIN_PEAK_SEARCH_SECONDS = 0.5;
// A target is to one side of the subject when they are this fraction of the frame's width apart.
static const double SIDE_MARGIN = 0.05;

// The target's median place on screen, from `first_quarter` to `end_quarter` (each 0 to 4) of the
// lock's acquire window. NAN if it stays behind the camera.
static NdcPoint median_target_ndc(const Trace *trace, TickRange lock, size_t first_quarter,
                                  size_t end_quarter) {
    size_t length = trace_ticks_in(trace, ACQUIRE_WINDOW_SECONDS);
    if (length > lock.end - lock.first)
        length = lock.end - lock.first;
    const size_t first = lock.first + length * first_quarter / 4;
    const size_t end = lock.first + length * end_quarter / 4;
    WeightedValues x_values = {0};
    WeightedValues y_values = {0};
    for (size_t i = first; i < end; i++) {
        const NdcPoint point = trace->ticks.items[i].target_ndc;
        if (isnan(point.x))
            continue;
        PUSH(x_values, (WeightedValue){.value = point.x, .weight = 1});
        PUSH(y_values, (WeightedValue){.value = point.y, .weight = 1});
    }
    const NdcPoint point = {weighted_quantile(&x_values, 0.5), weighted_quantile(&y_values, 0.5)};
    free(x_values.items);
    free(y_values.items);
    return point;
}

static double distance_in_screens(NdcPoint a, NdcPoint b) {
    return hypot(a.x - b.x, a.y - b.y) / 2;
}

// Whether a short lock ends with its target still moving on screen, so that its resting place is
// not known. The drift between the last two quarters must be large compared both with the
// threshold of acquiring and with the target's whole travel.
static bool ends_while_target_moves(const Trace *trace, TickRange lock) {
    if (lock.end - lock.first >= trace_ticks_in(trace, ACQUIRE_WINDOW_SECONDS))
        return false;
    const NdcPoint last_quarter = median_target_ndc(trace, lock, 3, 4);
    const double drift = distance_in_screens(median_target_ndc(trace, lock, 2, 3), last_quarter);
    const double travel =
        distance_in_screens(trace->ticks.items[lock.first].target_ndc, last_quarter);
    return drift > trace->settings.acquired_fraction / 5 && drift > 0.1 * travel;
}

// The tick on which the target is acquired, or else the lock's last.
static size_t find_acquire_tick(const Trace *trace, TickRange lock) {
    const NdcPoint resting_place = median_target_ndc(trace, lock, 2, 4);
    for (size_t i = lock.first; i + 1 < lock.end; i++) {
        const Tick *tick = &trace->ticks.items[i];
        if (distance_in_screens(tick->target_ndc, resting_place) <=
                trace->settings.acquired_fraction &&
            tick->values[CHANNEL_TARGET + FRAMING_OFF_SCREEN] == 0)
            return i;
    }
    return lock.end - 1;
}

static void add_switch(LockOnStats *stats, const Trace *trace, TickRange lock,
                       size_t acquire_tick) {
    const Tick *ticks = trace->ticks.items;
    const double switch_time = ticks[lock.first].film_time;
    for (size_t i = lock.first; i < lock.end; i++) {
        if (i > acquire_tick && ticks[i].film_time - switch_time >= MIN_PEAK_SEARCH_SECONDS)
            break;
        stats->peak_turn_speed =
            fmax(stats->peak_turn_speed, ticks[i].values[CHANNEL_MOTION + MOTION_TURN_SPEED]);
    }
    stats->switch_count++;
    if (acquire_tick + 1 == lock.end || ends_while_target_moves(trace, lock))
        return;
    stats->acquired_count++;
    const double seconds = ticks[acquire_tick].film_time - switch_time;
    const double mean = number_or(stats->mean_acquire_seconds, 0);
    stats->mean_acquire_seconds = mean + (seconds - mean) / (double)stats->acquired_count;
    stats->max_acquire_seconds = fmax(stats->max_acquire_seconds, seconds);
}

// 1 if the target is to the right of the subject, -1 if it is to the left, and otherwise 0. With no
// subject in view, the middle of the frame stands for it.
static int target_side(const Tick *tick) {
    const float *values = tick->values;
    const bool has_subject = !isnan(values[CHANNEL_SUBJECT + FRAMING_DISTANCE]);
    const double subject_x = has_subject ? values[CHANNEL_SUBJECT + FRAMING_X] : 0.5;
    const double offset = values[CHANNEL_TARGET + FRAMING_X] - subject_x;
    if (offset > SIDE_MARGIN)
        return 1;
    return offset < -SIDE_MARGIN ? -1 : 0;
}

static size_t count_side_flips(const Trace *trace, TickRange range) {
    size_t flip_count = 0;
    int previous_side = 0;
    for (size_t i = range.first; i < range.end; i++) {
        const int side = target_side(&trace->ticks.items[i]);
        if (side == 0)
            continue;
        if (side == -previous_side)
            flip_count++;
        previous_side = side;
    }
    return flip_count;
}

static TickRange lock_from(const Trace *trace, size_t first) {
    const Tick *ticks = trace->ticks.items;
    size_t end = first + 1;
    while (end < trace->ticks.count && !ticks[end].is_cut &&
           ticks[end].target_name == ticks[first].target_name)
        end++;
    return (TickRange){first, end};
}

LockOnStats lock_on_stats_measure(const Trace *trace) {
    LockOnStats stats = {
        .mean_acquire_seconds = NAN, .max_acquire_seconds = NAN, .peak_turn_speed = NAN};
    size_t first = 0;
    while (first < trace->ticks.count) {
        const TickRange lock = lock_from(trace, first);
        // On its way to its place a target may well pass the subject, which is no flip.
        size_t acquire_tick = lock.first;
        if (tick_switches_target(&trace->ticks.items[lock.first])) {
            acquire_tick = find_acquire_tick(trace, lock);
            add_switch(&stats, trace, lock, acquire_tick);
        }
        stats.side_flip_count += count_side_flips(trace, (TickRange){acquire_tick, lock.end});
        first = lock.end;
    }
    return stats;
}
