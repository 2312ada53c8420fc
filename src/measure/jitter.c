// Measures jitter: many quick swings to and fro.
//
// A tick's deviation is how far it lies from the line between its two neighbours. A swing is a run
// of ticks that all deviate to one side, on one of the axes along which a picture can move.
#include "measure/unintended_motion.h"

static const double MAX_SWING_SECONDS = 0.07; // half a cycle, so jitter is from about 7 Hz up
// Swings are jitter if `jitter_swings` of them begin within this time.
static const double BURST_SECONDS = 0.5;
// A deviation below the threshold of jitter divided by this is on neither side.
static const double DEAD_BAND_DIVISOR = 20;

// The first axis of each group, all in eye space.
enum {
    AXES_CAMERA_ROTATION = 0,  // X, Y and Z
    AXES_CAMERA_POSITION = 3,  // X, Y and Z
    AXES_SUBJECT_POSITION = 6, // X and Y
    AXIS_COUNT = 8
};

typedef struct {
    float degrees[AXIS_COUNT];
} Deviation;

// Stores the first `axis_count` components of a tick's deviation, given the changes into it and out
// of it. Time stamps may be rounded, or ticks really uneven, so it is worked out both by time and
// with even ticks, and the smaller counts.
static void store_deviation(Vec3 change_in, Vec3 change_out, const Tick *tick, float *degrees,
                            int axis_count) {
    const double fraction_before = tick_elapsed(tick) / (tick_elapsed(tick) + tick->duration);
    double by_time[3];
    double by_tick[3];
    vec_store(
        vec_sub(vec_scale(change_in, 1 - fraction_before), vec_scale(change_out, fraction_before)),
        by_time);
    vec_store(vec_scale(vec_sub(change_in, change_out), 0.5), by_tick);
    for (int axis = 0; axis < axis_count; axis++) {
        const double smaller =
            fabs(by_time[axis]) < fabs(by_tick[axis]) ? by_time[axis] : by_tick[axis];
        degrees[axis] = isnan(smaller) ? 0 : (float)smaller;
    }
}

// The tick must have a neighbour on each side, with no cut between.
static Deviation tick_deviation(const Tick *tick) {
    Deviation deviation = {0};
    // A shake that cannot be taken out of the recorded camera would look like jitter.
    if (tick->is_shake_baked_in && tick->values[CHANNEL_TRAUMA] > 0)
        return deviation;
    const View previous = tick[-1].unshaken_view;
    const View view = tick->unshaken_view;
    const View next = tick[1].unshaken_view;
    const double degrees_per_metre = 1 / tick->reference_depth / RADIANS_PER_DEGREE;
    if (!tick->is_turn_players_own)
        store_deviation(view_direction_to_eye_space(view, view_turn_degrees(previous, view)),
                        view_direction_to_eye_space(view, view_turn_degrees(view, next)), tick,
                        deviation.degrees + AXES_CAMERA_ROTATION, 3);
    store_deviation(vec_scale(view_to_eye_space(view, previous.position), -degrees_per_metre),
                    vec_scale(view_to_eye_space(view, next.position), degrees_per_metre), tick,
                    deviation.degrees + AXES_CAMERA_POSITION, 3);

    const bool is_subject_on_screen = !isnan(tick->values[CHANNEL_SUBJECT + FRAMING_X]);
    if (!is_subject_on_screen || tick->is_turn_players_own ||
        tick[-1].subject_name != tick->subject_name || tick[1].subject_name != tick->subject_name)
        return deviation;
    const Vec3 previous_subject = view_to_eye_space(previous, tick[-1].subject_position);
    const Vec3 subject = view_to_eye_space(view, tick->subject_position);
    const Vec3 next_subject = view_to_eye_space(next, tick[1].subject_position);
    store_deviation(vec_scale(vec_sub(subject, previous_subject), degrees_per_metre),
                    vec_scale(vec_sub(next_subject, subject), degrees_per_metre), tick,
                    deviation.degrees + AXES_SUBJECT_POSITION, 2);
    return deviation;
}

// The largest deviation that the look input explains, since a hand on a mouse is not smooth either.
static float explained_deviation_degrees(const Trace *trace, TickRange uncut, size_t index) {
    const Tick *ticks = trace->ticks.items;
    const TickRange window = look_input_window(trace, uncut, index);
    float largest = 0;
    for (size_t i = window.first + 1; i < window.end; i++) {
        for (int axis = 0; axis < LOOK_AXIS_COUNT; axis++) {
            const float change =
                ticks[i].input_turn_degrees[axis] - ticks[i - 1].input_turn_degrees[axis];
            largest = fmaxf(largest, fabsf(change) / 2);
        }
    }
    return (float)LOOK_GAIN_ALLOWANCE * largest;
}

static Deviation unexplained_deviation(const Trace *trace, TickRange uncut, size_t index) {
    Deviation deviation = tick_deviation(&trace->ticks.items[index]);
    const float explained = explained_deviation_degrees(trace, uncut, index);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const float degrees = deviation.degrees[axis];
        deviation.degrees[axis] = copysignf(fmaxf(fabsf(degrees) - explained, 0), degrees);
    }
    return deviation;
}

typedef struct {
    TickRange ticks;
    double amplitude_degrees;
} Swing;

typedef ARRAY(Swing) Swings;

// The swing that begins on the tick `first`. It has at least one tick.
static Swing swing_from(const Trace *trace, const Deviation *deviations, int axis, size_t first) {
    const size_t tick_count = trace->ticks.count;
    const double dead_band = trace->settings.jitter_degrees / DEAD_BAND_DIVISOR;
    const double sign = copysign(1, deviations[first].degrees[axis]);
    double sum = 0;
    size_t end = first;
    while (end < tick_count && sign * deviations[end].degrees[axis] > dead_band) {
        sum += sign * deviations[end].degrees[axis];
        end++;
    }
    // A swing may cross zero exactly on a tick.
    if (end < tick_count && fabsf(deviations[end].degrees[axis]) <= dead_band)
        end++;

    Swing swing = {.ticks = {first, end}};
    if (end - first == 2) {
        // With two ticks to half a cycle, the sum would depend on the phase.
        swing.amplitude_degrees =
            hypotf(deviations[first].degrees[axis], deviations[first + 1].degrees[axis]);
    } else if (sum > 0) {
        // The amplitude of a sine wave with this half period and this sum of deviations.
        swing.amplitude_degrees = sum / (2 * sin(PI / 2 / (double)(end - first)));
    }
    return swing;
}

// Replaces `swings` with those on one axis that are quick and large enough to be jitter.
static void find_swings(const Trace *trace, const Deviation *deviations, int axis, Swings *swings) {
    const size_t max_ticks = trace_ticks_in(trace, MAX_SWING_SECONDS);
    swings->count = 0;
    size_t first = 0;
    while (first < trace->ticks.count) {
        const Swing swing = swing_from(trace, deviations, axis, first);
        if (swing.ticks.end - first <= max_ticks &&
            swing.amplitude_degrees >= trace->settings.jitter_degrees)
            PUSH(*swings, swing);
        first = swing.ticks.end;
    }
}

static void mark_swing(Trace *trace, const Swing *swing, int axis) {
    const bool is_subject_axis = axis >= AXES_SUBJECT_POSITION;
    for (size_t i = swing->ticks.first; i < swing->ticks.end; i++) {
        Tick *tick = &trace->ticks.items[i];
        const float marked = tick->values[CHANNEL_JITTER];
        // When the camera jitters, so does everything in its picture. So the subject's jitter
        // counts only where the camera has none.
        if (is_subject_axis ? marked == 0 : swing->amplitude_degrees > marked) {
            tick->values[CHANNEL_JITTER] = (float)swing->amplitude_degrees;
            tick->is_subject_jitter = is_subject_axis;
        }
    }
}

// Marks as jitter each swing that is part of a burst.
static void mark_bursts(Trace *trace, const Swings *swings, int axis) {
    const size_t burst_length = (size_t)trace->settings.jitter_swings;
    const Tick *ticks = trace->ticks.items;
    size_t next_to_mark = 0;
    for (size_t first = 0; first < swings->count && first + burst_length <= swings->count;
         first++) {
        const size_t end = first + burst_length;
        const double seconds = ticks[swings->items[end - 1].ticks.first].film_time -
                               ticks[swings->items[first].ticks.first].film_time;
        if (seconds >= BURST_SECONDS)
            continue;
        if (next_to_mark < first)
            next_to_mark = first;
        for (; next_to_mark < end; next_to_mark++)
            mark_swing(trace, &swings->items[next_to_mark], axis);
    }
}

void jitter_measure(Trace *trace) {
    Deviation *deviations = rt_alloc(trace->ticks.count, sizeof *deviations);
    EACH_UNCUT_RANGE (uncut, trace) {
        for (size_t i = uncut.first + 1; i + 1 < uncut.end; i++) {
            deviations[i] = unexplained_deviation(trace, uncut, i);
            trace->ticks.items[i].values[CHANNEL_JITTER] = 0;
        }
    }
    Swings swings = {0};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        find_swings(trace, deviations, axis, &swings);
        mark_bursts(trace, &swings, axis);
    }
    free(swings.items);
    free(deviations);
}
