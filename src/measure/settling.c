#include "measure/settling.h"

#include "measure/look_response.h"

static const double LOOK_STILL = 1; // degrees a second
static const double UNDER_WAY = 10; // times the speed of what is still
static const double RUN_UP = 0.5, SHORTEST_REST = 0.4, LONGEST_REST = 8; // seconds
static const double LEAST_LAG = 0.002; // metres, or radians; with less, the camera is rigid

static Vec3 place_of(const Tick *tick) {
    return tick->unshaken_view.position;
}

static Vec3 aim_of(const Tick *tick) {
    return quat_rotate(tick->unshaken_view.rotation, (Vec3){0, 0, -1});
}

typedef struct {
    double seconds, lag, overshoot;
    bool is_cut_short; // the rest ends before the camera is seen to settle
} Approach;

// A camera that is still closing in at a steady half-life is followed to its end. Otherwise it
// rests where it was last seen, and this fails.
static bool foresee_goal(const Tick *first, const Tick *last, Vec3 (*state)(const Tick *),
                         Vec3 *goal) {
    const ptrdiff_t stride = (last - first) / 5;
    Vec3 steps[3];
    for (int i = 0; i < 3; i++)
        steps[i] = vec_sub(state(last - i * stride), state(last - (i + 1) * stride));
    double ratio = vec_dot(steps[0], steps[1]) / vec_dot(steps[1], steps[1]);
    bool is_steady =
        ratio > 0 && ratio < 0.9 &&
        vec_distance(vec_scale(steps[2], ratio), steps[1]) < 0.1 * vec_length(steps[1]);
    *goal = vec_add(state(last), vec_scale(steps[0], is_steady ? ratio / (1 - ratio) : 0));
    return is_steady;
}

// `way` is the unit vector along which the camera was going.
static Approach approach_of(const Trace *trace, TickRange rest, Vec3 (*state)(const Tick *),
                            Vec3 way) {
    const Tick *first = &trace->ticks.items[rest.first], *last = &trace->ticks.items[rest.end - 1];
    Vec3 goal;
    bool is_foreseen = foresee_goal(first, last, state, &goal);
    Approach approach = {0};
    double furthest = 0;
    for (const Tick *tick = first; tick < last; tick++) {
        Vec3 gap = vec_sub(state(tick), goal);
        furthest = fmax(furthest, vec_length(gap));
        approach.lag = approach.overshoot > 0 ? approach.lag : furthest;
        approach.overshoot = fmax(approach.overshoot, vec_dot(gap, way));
    }
    if (furthest < LEAST_LAG)
        return (Approach){0};
    approach.lag = approach.lag < LEAST_LAG ? furthest : approach.lag;
    double band = trace->settings.settled_fraction * furthest;
    const Tick *tick = last;
    while (vec_distance(state(tick), goal) <= band)
        tick--;
    if (tick == last)
        return (Approach){.is_cut_short = true};
    double outside = vec_distance(state(tick), goal), inside = vec_distance(state(tick + 1), goal);
    approach.seconds =
        tick->film_time - first->film_time + tick->duration * (outside - band) / (outside - inside);
    approach.is_cut_short =
        !is_foreseen && approach.seconds > (last->film_time - first->film_time) * 2 / 3;
    return approach;
}

static void add_stop(SettlingStats *settling, const Trace *trace, TickRange rest, Approach approach,
                     double size) {
    const Tick *ticks = trace->ticks.items;
    double length = ticks[rest.end - 1].film_time - ticks[rest.first].film_time;
    settling->unsettled_count += length >= SHORTEST_REST && approach.is_cut_short;
    if (length < SHORTEST_REST || approach.is_cut_short)
        return;
    settling->stop_count++;
    double mean = number_or(settling->mean_seconds, 0);
    settling->mean_seconds = mean + (approach.seconds - mean) / (double)settling->stop_count;
    settling->max_seconds = fmax(settling->max_seconds, approach.seconds);
    settling->overshoot_ratio =
        fmax(settling->overshoot_ratio, approach.lag > 0 ? approach.overshoot / approach.lag : 0);
    settling->overshoot_size = fmax(settling->overshoot_size, size);
}

// These are NAN at a cut.
static double subject_speed(const Tick *tick) {
    return tick->is_cut || tick->subject_name != tick[-1].subject_name
               ? NAN
               : vec_distance(tick->subject_position, tick[-1].subject_position) /
                     tick_elapsed(tick);
}

static double look_speed(const Tick *tick) {
    return hypotf(tick->input_turn_degrees[LOOK_AXIS_YAW],
                  tick->input_turn_degrees[LOOK_AXIS_PITCH]) /
           tick_elapsed(tick);
}

typedef struct {
    double (*speed)(const Tick *tick);
    double still, moving;
} Mover;

// From the tick on which the mover arrives, for as long as nothing else asks the camera to move; or
// empty, if it does not stop on that tick. Sets the latest tick on which it was well under way.
static TickRange rest_from(const Trace *trace, size_t first, Mover mover, const Tick **under_way) {
    const Tick *ticks = trace->ticks.items, *tick = &ticks[first];
    if (!(mover.speed(tick) > mover.still && mover.speed(tick + 1) <= mover.still))
        return (TickRange){0};
    while (mover.speed(tick) < mover.moving && ticks[first].film_time - tick->film_time < RUN_UP)
        tick--;
    *under_way = tick;
    size_t end = first + 1;
    while (end < trace->ticks.count && mover.speed(&ticks[end]) <= mover.still &&
           look_speed(&ticks[end]) <= LOOK_STILL &&
           ticks[end].target_name == ticks[first].target_name &&
           ticks[end].film_time - ticks[first].film_time <= LONGEST_REST)
        end++;
    return mover.speed(tick) >= mover.moving && end > first + 1 ? (TickRange){first, end}
                                                                : (TickRange){0};
}

// A camera may follow by moving or by turning, and has settled when both have.
SettlingStats settling_after_subject_stops(const Trace *trace) {
    SettlingStats settling = {0, 0, NAN, NAN, NAN, NAN};
    for (size_t i = 1; i + 1 < trace->ticks.count; i++) {
        const Tick *tick = NULL;
        TickRange rest = rest_from(trace, i,
                                   (Mover){subject_speed, trace->settings.rest_speed,
                                           UNDER_WAY * trace->settings.rest_speed},
                                   &tick);
        if (!rest.end)
            continue;
        Vec3 way = vec_normalize(vec_sub(tick->subject_position, tick[-1].subject_position));
        Approach moving = approach_of(trace, rest, place_of, way),
                 turning = approach_of(trace, rest, aim_of, way);
        Approach approach = moving.lag > 0 ? moving : turning;
        approach.seconds = fmax(moving.seconds, turning.seconds);
        approach.is_cut_short = moving.is_cut_short || turning.is_cut_short;
        add_stop(&settling, trace, rest, approach,
                 moving.lag > 0 ? moving.overshoot : turning.overshoot * tick->reference_depth);
    }
    return settling;
}

// What is asked for is already late by the delay, so this leaves that out.
SettlingStats settling_after_look_stops(const Trace *trace) {
    SettlingStats settling = {0, 0, NAN, NAN, NAN, NAN};
    for (size_t i = 1; look_response_strongest(trace) && i + 1 < trace->ticks.count; i++) {
        const Tick *tick = NULL;
        TickRange rest =
            rest_from(trace, i, (Mover){look_speed, LOOK_STILL, UNDER_WAY * LOOK_STILL}, &tick);
        if (!rest.end || tick->target_name)
            continue;
        Vec3 way = quat_rotate(trace->ticks.items[rest.end - 1].unshaken_view.rotation,
                               vec_normalize((Vec3){-tick->input_turn_degrees[LOOK_AXIS_YAW],
                                                    tick->input_turn_degrees[LOOK_AXIS_PITCH], 0}));
        Approach approach = approach_of(trace, rest, aim_of, way);
        add_stop(&settling, trace, rest, approach,
                 asin(fmin(approach.overshoot, 1)) / RADIANS_PER_DEGREE);
    }
    return settling;
}
