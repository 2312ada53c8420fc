#include "measure/lock_on_stats.h"

#include "base/statistics.h"

static const double ACQUIRING_SECONDS = 6; // in whose second half a target is in its place
static const double SWING_SECONDS = 0.5;   // the least in which the peak turn is looked for
static const double SIDE = 0.05;           // of the frame's width, beyond which it is to one side

// NAN if it stays behind the camera.
static NdcPoint usual_spot(const Trace *trace, TickRange lock, size_t first_quarter,
                           size_t end_quarter) {
    size_t length = lock.end - lock.first, most = trace_ticks_in(trace, ACQUIRING_SECONDS);
    length = length < most ? length : most;
    WeightedValues across = {0}, up = {0};
    for (size_t i = lock.first + length * first_quarter / 4;
         i < lock.first + length * end_quarter / 4; i++) {
        NdcPoint spot = trace->ticks.items[i].target_ndc;
        if (isnan(spot.x))
            continue;
        PUSH(across, (WeightedValue){spot.x, 1});
        PUSH(up, (WeightedValue){spot.y, 1});
    }
    NdcPoint spot = {weighted_quantile(&across, 0.5), weighted_quantile(&up, 0.5)};
    free(across.items);
    free(up.items);
    return spot;
}

static double screens_between(NdcPoint a, NdcPoint b) {
    return hypot(a.x - b.x, a.y - b.y) / 2;
}

// Whether a short lock ends with its target still on the way, so that its place is not known.
static bool ends_on_the_way(const Trace *trace, TickRange lock) {
    NdcPoint last = usual_spot(trace, lock, 3, 4);
    double drift = screens_between(usual_spot(trace, lock, 2, 3), last);
    return lock.end - lock.first < trace_ticks_in(trace, ACQUIRING_SECONDS) &&
           drift > trace->settings.acquired_fraction / 5 &&
           drift > 0.1 * screens_between(trace->ticks.items[lock.first].target_ndc, last);
}

// Gives the tick on which it is acquired, or else the lock's last.
static size_t add_switch(LockOnStats *locks, const Trace *trace, TickRange lock) {
    const Tick *first = &trace->ticks.items[lock.first], *last = &trace->ticks.items[lock.end - 1],
               *tick = first;
    NdcPoint usual = usual_spot(trace, lock, 2, 4);
    while (tick < last &&
           !(screens_between(tick->target_ndc, usual) <= trace->settings.acquired_fraction &&
             tick->values[CHANNEL_TARGET + FRAMING_OFF_SCREEN] == 0))
        tick++;
    for (const Tick *own = first;
         own <= tick || (own <= last && own->film_time - first->film_time < SWING_SECONDS); own++)
        locks->peak_turn_speed =
            fmax(locks->peak_turn_speed, own->values[CHANNEL_MOTION + MOTION_TURN_SPEED]);
    locks->switch_count++;
    if (tick < last && !ends_on_the_way(trace, lock)) {
        double seconds = tick->film_time - first->film_time,
               mean = number_or(locks->mean_acquire_seconds, 0);
        locks->mean_acquire_seconds = mean + (seconds - mean) / (double)++locks->acquired_count;
        locks->max_acquire_seconds = fmax(locks->max_acquire_seconds, seconds);
    }
    return (size_t)(tick - trace->ticks.items);
}

// Of the subject or, with none to be seen, of the frame's middle.
static size_t count_flips(const Trace *trace, TickRange lock) {
    size_t flips = 0;
    int side = 0;
    for (size_t i = lock.first; i < lock.end; i++) {
        const float *values = trace->ticks.items[i].values;
        double subject = isnan(values[CHANNEL_SUBJECT + FRAMING_DISTANCE])
                             ? 0.5
                             : values[CHANNEL_SUBJECT + FRAMING_X];
        double gap = values[CHANNEL_TARGET + FRAMING_X] - subject;
        int now = (gap > SIDE) - (gap < -SIDE);
        flips += now * side < 0;
        side = now ? now : side;
    }
    return flips;
}

LockOnStats lock_on_stats_measure(const Trace *trace) {
    LockOnStats locks = {0, NAN, NAN, NAN};
    const Tick *ticks = trace->ticks.items;
    for (TickRange lock = {0}; lock.first < trace->ticks.count; lock.first = lock.end) {
        for (lock.end++; lock.end < trace->ticks.count && !ticks[lock.end].is_cut &&
                         ticks[lock.end].target_name == ticks[lock.first].target_name;)
            lock.end++;
        // On its way to its place, a target may well pass the subject.
        size_t acquired =
            tick_switches_target(&ticks[lock.first]) ? add_switch(&locks, trace, lock) : lock.first;
        locks.side_flip_count += count_flips(trace, (TickRange){acquired, lock.end});
    }
    return locks;
}
