// Measures jumps: a turn, a step or a zoom of the camera within one tick. Each is measured in
// degrees, as a viewer sees it.
#include <assert.h>

#include "base/statistics.h"
#include "measure/motion.h"
#include "measure/unintended_motion.h"

// A step is compared with the motion of this many ticks on each side.
enum { NEIGHBOUR_TICKS = 3 };
// A tick that lasts more than this many usual ticks is a hitch.
static const double LONG_TICK_RATIO = 1.5;

// The degrees of a tick's turn that are beyond anything which the look input explains.
static double unexplained_turn_degrees(const Trace *trace, TickRange uncut, size_t index) {
    const Tick *ticks = trace->ticks.items;
    const Tick *tick = &ticks[index];
    if (tick->is_turn_players_own)
        return 0;
    const Vec3 axes[LOOK_AXIS_COUNT] = {
        [LOOK_AXIS_YAW] = {0, 1, 0}, [LOOK_AXIS_PITCH] = view_pitch_axis(tick->unshaken_view)};
    const TickRange window = look_input_window(trace, uncut, index);
    Vec3 turn = view_turn_degrees(tick[-1].unshaken_view, tick->unshaken_view);
    for (int axis = 0; axis < LOOK_AXIS_COUNT; axis++) {
        float min_input = 0;
        float max_input = 0;
        for (size_t i = window.first; i < window.end; i++) {
            min_input = fminf(min_input, ticks[i].input_turn_degrees[axis]);
            max_input = fmaxf(max_input, ticks[i].input_turn_degrees[axis]);
        }
        const double explained = clamp(tick->turn_degrees[axis], LOOK_GAIN_ALLOWANCE * min_input,
                                       LOOK_GAIN_ALLOWANCE * max_input);
        turn = vec_sub(turn, vec_scale(axes[axis], explained));
    }
    return vec_length(turn);
}

static Vec3 camera_displacement(const Tick *tick) {
    return vec_sub(tick->unshaken_view.position, tick[-1].unshaken_view.position);
}

// The median, on each axis, of the camera's velocity over a tick and its neighbours.
static Vec3 median_velocity(const Trace *trace, TickRange uncut, size_t index) {
    enum { MAX_COUNT = 2 * NEIGHBOUR_TICKS + 1 };
    double x[MAX_COUNT], y[MAX_COUNT], z[MAX_COUNT];
    const size_t first =
        index > uncut.first + NEIGHBOUR_TICKS ? index - NEIGHBOUR_TICKS : uncut.first + 1;
    size_t count = 0;
    for (size_t i = first; i <= index + NEIGHBOUR_TICKS && i < uncut.end; i++) {
        const Tick *tick = &trace->ticks.items[i];
        const Vec3 velocity = vec_scale(camera_displacement(tick), 1 / tick_elapsed(tick));
        x[count] = velocity.x;
        y[count] = velocity.y;
        z[count] = velocity.z;
        count++;
    }
    return (Vec3){median(x, count), median(y, count), median(z, count)};
}

// The metres by which a tick's move differs from the median of the moves around it. So speed alone
// is no jump, and nor is a sudden start or stop. Over a long tick, a game may move the camera
// either in proportion to the time or as far as over a usual tick.
static double unexpected_step_metres(const Trace *trace, TickRange uncut, size_t index) {
    const Tick *tick = &trace->ticks.items[index];
    const Vec3 velocity = median_velocity(trace, uncut, index);
    const Vec3 step = camera_displacement(tick);
    return fmin(vec_distance(step, vec_scale(velocity, tick_elapsed(tick))),
                vec_distance(step, vec_scale(velocity, trace->tick_seconds)));
}

// For an orthographic picture, this is the change of angle that matches its change of height.
static double zoom_degrees(const Tick *tick) {
    const double previous_fov = tick[-1].unshaken_view.fov_degrees;
    double fov = tick->unshaken_view.fov_degrees;
    if (tick->ortho_depth > 0 && tick[-1].ortho_depth > 0)
        fov = fov_to_fit(fov_tangents(fov, 1).y * tick->ortho_depth, tick[-1].ortho_depth);
    return fabs(fov - previous_fov);
}

static void measure_tick(Trace *trace, TickRange uncut, size_t index) {
    assert(index > uncut.first && index < uncut.end);
    Tick *tick = &trace->ticks.items[index];
    const double elapsed = tick_elapsed(tick);
    // A hitch is a finding of its own, so the motion during one is scaled down to a usual tick's.
    const bool is_hitch = elapsed > LONG_TICK_RATIO * trace->tick_seconds;
    const double hitch_scale = is_hitch ? trace->tick_seconds / elapsed : 1;

    const double unexplained_turn = unexplained_turn_degrees(trace, uncut, index);
    // A camera on an arm moves as it turns, so an explained turn explains as large a step.
    const double explained_turn =
        tick->values[CHANNEL_MOTION + MOTION_TURN_SPEED] * elapsed - unexplained_turn;
    const double depth = fmin(tick->reference_depth, tick[-1].reference_depth);
    const double step_degrees =
        atan2(unexpected_step_metres(trace, uncut, index), depth) / RADIANS_PER_DEGREE;

    const double degrees[JUMP_KIND_COUNT] = {
        [JUMP_TURN] = hitch_scale * unexplained_turn,
        [JUMP_STEP] = hitch_scale * (step_degrees - explained_turn),
        [JUMP_ZOOM] = hitch_scale * zoom_degrees(tick),
    };
    for (JumpKind kind = 0; kind < JUMP_KIND_COUNT; kind++) {
        if (degrees[kind] > degrees[tick->jump_kind])
            tick->jump_kind = kind;
    }
    tick->values[CHANNEL_JUMP] = (float)degrees[tick->jump_kind];
}

void jumps_measure(Trace *trace) {
    EACH_UNCUT_RANGE (uncut, trace) {
        for (size_t index = uncut.first + 1; index < uncut.end; index++)
            measure_tick(trace, uncut, index);
    }
}
