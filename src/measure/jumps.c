// A jump is a turn, a step or a zoom within one tick. All are in degrees, as a viewer sees them.
#include "measure/motion.h"
#include "measure/roughness.h"

enum { NEIGHBOURS = 3 }; // each way, whose motion a step is compared with

// Degrees of the tick's turn that are beyond anything which look input asks for.
static double unasked_turn(const Trace *trace, Run uncut, size_t place) {
    const Tick *ticks = trace->ticks.items, *tick = &ticks[place];
    Vec3 turn = turn_between(tick[-1].unshaken, tick->unshaken);
    const Vec3 axes[AXES] = {{0, 1, 0}, level_right(tick->unshaken)};
    Run reach = look_reach(trace, uncut, place);
    for (int axis = 0; axis < AXES; axis++) {
        float low = 0, high = 0;
        for (size_t i = reach.first; i < reach.end; i++) {
            low = fminf(low, ticks[i].asked[axis]);
            high = fmaxf(high, ticks[i].asked[axis]);
        }
        turn = vec_sub(turn, vec_scale(axes[axis], clamp(tick->turns[axis], LOOK_ALLOWANCE * low,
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
static double unforeseen_step(const Trace *trace, Run uncut, size_t place) {
    const Tick *ticks = trace->ticks.items;
    double velocities[3][2 * NEIGHBOURS + 1] = {0}, own[3];
    size_t count = 0;
    for (size_t i = place > uncut.first + NEIGHBOURS ? place - NEIGHBOURS : uncut.first + 1;
         i <= place + NEIGHBOURS && i < uncut.end; i++, count++) {
        vec_store(vec_scale(vec_sub(ticks[i].unshaken.position, ticks[i - 1].unshaken.position),
                            1 / tick_since(&ticks[i])),
                  own);
        for (int axis = 0; axis < 3; axis++)
            velocities[axis][count] = own[axis];
    }
    Vec3 velocity = {median(velocities[0], count), median(velocities[1], count),
                     median(velocities[2], count)};
    Vec3 step = vec_sub(ticks[place].unshaken.position, ticks[place - 1].unshaken.position);
    return fmin(vec_distance(step, vec_scale(velocity, tick_since(&ticks[place]))),
                vec_distance(step, vec_scale(velocity, trace->usual)));
}

// An orthographic picture zooms by its height.
static double zoom_of(const Tick *tick) {
    double before = tick[-1].unshaken.fov_degrees, now = tick->unshaken.fov_degrees;
    if (tick->flat_depth > 0 && tick[-1].flat_depth > 0)
        now = zoom_to(gate_of(now, 1).y * tick->flat_depth, tick[-1].flat_depth);
    return fabs(now - before);
}

static void measure_tick(Trace *trace, Run uncut, size_t place) {
    Tick *tick = &trace->ticks.items[place];
    // A hitch is a finding of its own, and what is turned during it is shared among its ticks.
    double share = tick_since(tick) > 1.5 * trace->usual ? trace->usual / tick_since(tick) : 1;
    double unasked = unasked_turn(trace, uncut, place);
    // A camera on an arm moves as it turns.
    double asked = tick->values[CHANNEL_MOTION + MOTION_TURN_SPEED] * tick_since(tick) - unasked;
    const double sizes[] = {[JUMP_TURN] = share * unasked,
                            [JUMP_STEP] = share * (atan2(unforeseen_step(trace, uncut, place),
                                                         fmin(tick->depth, tick[-1].depth)) /
                                                       RADIANS_PER_DEGREE -
                                                   asked),
                            [JUMP_ZOOM] = share * zoom_of(tick)};
    for (JumpKind kind = 0; kind < COUNT_OF(sizes); kind++)
        tick->jump_kind = sizes[kind] > sizes[tick->jump_kind] ? kind : tick->jump_kind;
    tick->values[CHANNEL_JUMP] = (float)sizes[tick->jump_kind];
}

void jumps_measure(Trace *trace) {
    EACH_UNCUT (uncut, trace) {
        for (size_t place = uncut.first + 1; place < uncut.end; place++)
            measure_tick(trace, uncut, place);
    }
}
