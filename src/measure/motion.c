#include "measure/motion.h"

#define UNKNOWN ((Vec3){NAN, NAN, NAN})

// Speed and jerk are over the interval before a tick, and acceleration is across the tick itself.
typedef struct {
    Vec3 velocity, acceleration; // the latest
} Differences;

static void differ(Differences *last, Vec3 step, Tick *tick, int channel) {
    double since = tick_since(tick), before = tick_since(tick - 1);
    Vec3 velocity = vec_scale(step, 1 / since);
    Vec3 acceleration = vec_scale(vec_sub(velocity, last->velocity), 2 / (since + before));
    tick->values[channel] = (float)vec_length(velocity);
    tick[-1].values[channel + 1] = (float)vec_length(acceleration);
    tick[-1].values[channel + 2] = (float)(vec_distance(acceleration, last->acceleration) / before);
    *last = (Differences){velocity, acceleration};
}

static void measure_run(Trace *trace, Run run, bool is_shaken) {
    int first = is_shaken ? CHANNEL_SHAKEN : CHANNEL_MOTION;
    Differences moving = {UNKNOWN, UNKNOWN}, turning = moving;
    for (size_t i = run.first + 1; i < run.end; i++) {
        Tick *tick = &trace->ticks.items[i];
        View from = is_shaken ? tick[-1].shaken : tick[-1].unshaken,
             to = is_shaken ? tick->shaken : tick->unshaken;
        Vec3 turn = turn_between(from, to), own = in_axes_of(to, turn);
        differ(&moving, vec_sub(to.position, from.position), tick, first + MOTION_SPEED);
        differ(&turning, turn, tick, first + MOTION_TURN_SPEED);
        double wide = 2 * atan(gate_of(to.fov_degrees, trace->aspect).x) / RADIANS_PER_DEGREE;
        tick->values[first + MOTION_SCREENS] =
            (float)(hypot(own.y / wide, own.x / to.fov_degrees) / tick_since(tick));
        if (!is_shaken) {
            tick->turns[AXIS_YAW] = (float)turn.y;
            tick->turns[AXIS_PITCH] = (float)vec_dot(turn, level_right(to));
        }
    }
}

Vec3 level_right(View view) {
    return vec_unit(vec_times(quat_rotate(view.rotation, (Vec3){1, 0, 0}), (Vec3){1, 0, 1}));
}

void motion_measure(Trace *trace) {
    EACH_UNCUT (run, trace) {
        measure_run(trace, run, false);
        measure_run(trace, run, true);
    }
}
