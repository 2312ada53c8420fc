// Jitter is many quick swings to and fro. A swing is a run of ticks that all lie to one side of the
// line between their neighbours, in one of the ways that a picture can move.
#include "measure/unintended_motion.h"

static const double LONGEST_SWING = 0.07; // so it is from about 7 Hz up
static const double WINDOW_SECONDS = 0.5;

enum { WAY_TURN, WAY_MOVE = 3, WAY_SUBJECT = 6, WAYS = 8 };

typedef struct {
    float degrees[WAYS];
} Bend;

// Time stamps may be rounded, or ticks really uneven, so only what is there both ways counts.
static void store_bend(Vec3 before, Vec3 after, const Tick *tick, float *degrees, int count) {
    double early = tick_elapsed(tick) / (tick_elapsed(tick) + tick->duration), by_time[3],
           by_tick[3];
    vec_store(vec_sub(vec_scale(before, 1 - early), vec_scale(after, early)), by_time);
    vec_store(vec_scale(vec_sub(before, after), 0.5), by_tick);
    for (int axis = 0; axis < count; axis++) {
        double least = fabs(by_time[axis]) < fabs(by_tick[axis]) ? by_time[axis] : by_tick[axis];
        degrees[axis] = isnan(least) ? 0 : (float)least;
    }
}

static Bend bend_at(const Tick *tick) {
    Bend bend = {0};
    if (tick->is_shake_baked_in && tick->values[CHANNEL_TRAUMA] > 0)
        return bend;
    View before = tick[-1].unshaken_view, view = tick->unshaken_view, after = tick[1].unshaken_view;
    double scale = 1 / tick->reference_depth / RADIANS_PER_DEGREE;
    store_bend(view_direction_to_eye_space(view, view_turn_degrees(before, view)),
               view_direction_to_eye_space(view, view_turn_degrees(view, after)), tick,
               bend.degrees + WAY_TURN, 3);
    store_bend(vec_scale(view_to_eye_space(view, before.position), -scale),
               vec_scale(view_to_eye_space(view, after.position), scale), tick,
               bend.degrees + WAY_MOVE, 3);
    if (isnan(tick->values[CHANNEL_SUBJECT + FRAMING_X]) ||
        tick[-1].subject_name != tick->subject_name || tick[1].subject_name != tick->subject_name)
        return bend;
    Vec3 seen = view_to_eye_space(view, tick->subject_position);
    store_bend(
        vec_scale(vec_sub(seen, view_to_eye_space(before, tick[-1].subject_position)), scale),
        vec_scale(vec_sub(view_to_eye_space(after, tick[1].subject_position), seen), scale), tick,
        bend.degrees + WAY_SUBJECT, 2);
    return bend;
}

// A hand on a mouse is not smooth either.
static float asked_bend(const Trace *trace, TickRange uncut, size_t place) {
    const Tick *ticks = trace->ticks.items;
    TickRange reach = look_reach(trace, uncut, place);
    float most = 0;
    for (size_t i = reach.first + 1; i < reach.end; i++) {
        for (int axis = 0; axis < LOOK_AXIS_COUNT; axis++)
            most = fmaxf(most, fabsf(ticks[i].input_turn_degrees[axis] -
                                     ticks[i - 1].input_turn_degrees[axis]) /
                                   2);
    }
    return (float)LOOK_ALLOWANCE * most;
}

typedef struct {
    TickRange ticks;
    double degrees; // each way from its middle
} Swing;

typedef ARRAY(Swing) Swings;

static void list_swings(const Trace *trace, const Bend *bends, int way, Swings *swings) {
    const size_t count = trace->ticks.count, longest = trace_ticks_in(trace, LONGEST_SWING);
    const double slight = trace->settings.jitter_degrees / 20;
    swings->count = 0;
    for (size_t first = 0, end; first < count; first = end) {
        double sign = copysign(1, bends[first].degrees[way]), sum = 0;
        for (end = first; end < count && sign * bends[end].degrees[way] > slight; end++)
            sum += sign * bends[end].degrees[way];
        // A swing may pass through its middle exactly on a tick.
        end += end < count && fabsf(bends[end].degrees[way]) <= slight;
        // This is the amplitude of a sine with that half period.
        double degrees = sum > 0 ? sum / (2 * sin(PI / 2 / (double)(end - first))) : 0;
        if (end - first == 2) // where the sum would depend on the phase
            degrees = hypotf(bends[first].degrees[way], bends[first + 1].degrees[way]);
        if (end - first <= longest && degrees >= trace->settings.jitter_degrees)
            PUSH(*swings, (Swing){{first, end}, degrees});
    }
}

static void mark_swing(Trace *trace, TickRange ticks, double degrees, int way) {
    for (Tick *tick = trace->ticks.items + ticks.first; tick < trace->ticks.items + ticks.end;
         tick++) {
        // When the camera jitters, so does everything in its picture.
        float known = tick->values[CHANNEL_JITTER];
        if (way < WAY_SUBJECT ? degrees > known : known == 0) {
            tick->values[CHANNEL_JITTER] = (float)degrees;
            tick->is_subject_jitter = way >= WAY_SUBJECT;
        }
    }
}

static void mark_crowds(Trace *trace, const Swings *swings, int way) {
    size_t crowd = (size_t)trace->settings.jitter_swings, marked = 0;
    const Tick *ticks = trace->ticks.items;
    for (size_t first = 0; first < swings->count && first + crowd <= swings->count; first++) {
        if (ticks[swings->items[first + crowd - 1].ticks.first].film_time -
                ticks[swings->items[first].ticks.first].film_time >=
            WINDOW_SECONDS)
            continue;
        for (marked = marked > first ? marked : first; marked < first + crowd; marked++)
            mark_swing(trace, swings->items[marked].ticks, swings->items[marked].degrees, way);
    }
}

void jitter_measure(Trace *trace) {
    Bend *bends = rt_alloc(trace->ticks.count, sizeof *bends);
    EACH_UNCUT_RANGE(uncut, trace) {
        for (size_t i = uncut.first + 1; i + 1 < uncut.end; i++) {
            Bend bend = bend_at(&trace->ticks.items[i]);
            float asked = asked_bend(trace, uncut, i);
            for (int way = 0; way < WAYS; way++)
                bends[i].degrees[way] =
                    copysignf(fmaxf(fabsf(bend.degrees[way]) - asked, 0), bend.degrees[way]);
            trace->ticks.items[i].values[CHANNEL_JITTER] = 0;
        }
    }
    Swings swings = {0};
    for (int way = 0; way < WAYS; way++) {
        list_swings(trace, bends, way, &swings);
        mark_crowds(trace, &swings, way);
    }
    free(swings.items);
    free(bends);
}
