// A jump is a turn, a step or a zoom within one tick. All are in degrees, as a viewer sees them.
#include "measure/motion.h"
#include "measure/unintended_motion.h"

enum { NEIGHBOURS = 3 }; // each way, whose motion a step is compared with

// Degrees of the tick's turn that are beyond anything which look input asks for.
static double unasked_turn(const Trace *trace, TickRange uncut, size_t place) {
    const Tick *ticks = trace->ticks.items, *tick = &ticks[place];
    Vec3 turn = view_turn_degrees(tick[-1].unshaken_view, tick->unshaken_view);
    const Vec3 axes[LOOK_AXIS_COUNT] = {{0, 1, 0}, level_right(tick->unshaken_view)};
    TickRange reach = look_reach(trace, uncut, place);
    for (int axis = 0; axis < LOOK_AXIS_COUNT; axis++) {
        float low = 0, high = 0;
        for (size_t i = reach.first; i < reach.end; i++) {
            low = fminf(low, ticks[i].input_turn_degrees[axis]);
            high = fmaxf(high, ticks[i].input_turn_degrees[axis]);
        }
        turn = vec_sub(turn,
                       vec_scale(axes[axis], clamp(tick->turn_degrees[axis], LOOK_ALLOWANCE * low,
                                                   LOOK_ALLOWANCE * high)));
    }
    return vec_length(turn);
}

static double median(double *values, size_t count) {
    for (size_t i = 1; i < count; i++) {
        for (size_t j = i; j > 0 && values[j] < values[j - 1]; j--) {
            double larger = values[j - 1];
            values[j - 1] = values[j];
            values[j] = larger;
        }
    }
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

// Metres by which the tick's move differs from the median of those around it. Speed alone is no
// jump, and nor is a sudden start or stop. Over a long tick a game may move as far as over a usual
// one.
static double unforeseen_step(const Trace *trace, TickRange uncut, size_t place) {
    const Tick *ticks = trace->ticks.items;
    double velocities[3][2 * NEIGHBOURS + 1] = {0}, own[3];
    size_t count = 0;
    for (size_t i = place > uncut.first + NEIGHBOURS ? place - NEIGHBOURS : uncut.first + 1;
         i <= place + NEIGHBOURS && i < uncut.end; i++, count++) {
        vec_store(
            vec_scale(vec_sub(ticks[i].unshaken_view.position, ticks[i - 1].unshaken_view.position),
                      1 / tick_elapsed(&ticks[i])),
            own);
        for (int axis = 0; axis < 3; axis++)
            velocities[axis][count] = own[axis];
    }
    Vec3 velocity = {median(velocities[0], count), median(velocities[1], count),
                     median(velocities[2], count)};
    Vec3 step =
        vec_sub(ticks[place].unshaken_view.position, ticks[place - 1].unshaken_view.position);
    return fmin(vec_distance(step, vec_scale(velocity, tick_elapsed(&ticks[place]))),
                vec_distance(step, vec_scale(velocity, trace->tick_seconds)));
}

// An orthographic picture zooms by its height.
static double zoom_of(const Tick *tick) {
    double before = tick[-1].unshaken_view.fov_degrees, now = tick->unshaken_view.fov_degrees;
    if (tick->ortho_depth > 0 && tick[-1].ortho_depth > 0)
        now = fov_to_fit(fov_tangents(now, 1).y * tick->ortho_depth, tick[-1].ortho_depth);
    return fabs(now - before);
}

static void measure_tick(Trace *trace, TickRange uncut, size_t place) {
    Tick *tick = &trace->ticks.items[place];
    // A hitch is a finding of its own, and what is turned during it is shared among its ticks.
    double share = tick_elapsed(tick) > 1.5 * trace->tick_seconds
                       ? trace->tick_seconds / tick_elapsed(tick)
                       : 1;
    double unasked = unasked_turn(trace, uncut, place);
    // A camera on an arm moves as it turns.
    double asked = tick->values[CHANNEL_MOTION + MOTION_TURN_SPEED] * tick_elapsed(tick) - unasked;
    const double sizes[] = {
        [JUMP_TURN] = share * unasked,
        [JUMP_STEP] = share * (atan2(unforeseen_step(trace, uncut, place),
                                     fmin(tick->reference_depth, tick[-1].reference_depth)) /
                                   RADIANS_PER_DEGREE -
                               asked),
        [JUMP_ZOOM] = share * zoom_of(tick)};
    for (JumpKind kind = 0; kind < COUNT_OF(sizes); kind++)
        tick->jump_kind = sizes[kind] > sizes[tick->jump_kind] ? kind : tick->jump_kind;
    tick->values[CHANNEL_JUMP] = (float)sizes[tick->jump_kind];
}

void jumps_measure(Trace *trace) {
    EACH_UNCUT_RANGE(uncut, trace) {
        for (size_t place = uncut.first + 1; place < uncut.end; place++)
            measure_tick(trace, uncut, place);
    }
}
