#include "measure/motion.h"

#define UNKNOWN ((Vec3){NAN, NAN, NAN})

// Speed and jerk are over the interval before a tick, and acceleration is across the tick itself.
typedef struct {
    Vec3 velocity, acceleration; // the latest
} Differences;

static void differ(Differences *last, Vec3 step, Tick *tick, int channel) {
    double since = tick_elapsed(tick), before = tick_elapsed(tick - 1);
    Vec3 velocity = vec_scale(step, 1 / since);
    Vec3 acceleration = vec_scale(vec_sub(velocity, last->velocity), 2 / (since + before));
    tick->values[channel] = (float)vec_length(velocity);
    tick[-1].values[channel + 1] = (float)vec_length(acceleration);
    tick[-1].values[channel + 2] = (float)(vec_distance(acceleration, last->acceleration) / before);
    *last = (Differences){velocity, acceleration};
}

static void measure_run(Trace *trace, TickRange run, bool is_shaken) {
    int first = is_shaken ? CHANNEL_SHAKEN_MOTION : CHANNEL_MOTION;
    Differences moving = {UNKNOWN, UNKNOWN}, turning = moving;
    for (size_t i = run.first + 1; i < run.end; i++) {
        Tick *tick = &trace->ticks.items[i];
        View from = is_shaken ? tick[-1].shaken_view : tick[-1].unshaken_view,
             to = is_shaken ? tick->shaken_view : tick->unshaken_view;
        Vec3 turn = view_turn_degrees(from, to), own = view_direction_to_eye_space(to, turn);
        differ(&moving, vec_sub(to.position, from.position), tick, first + MOTION_SPEED);
        differ(&turning, turn, tick, first + MOTION_TURN_SPEED);
        double wide = 2 * atan(fov_tangents(to.fov_degrees, trace->aspect).x) / RADIANS_PER_DEGREE;
        tick->values[first + MOTION_SCREEN_SPEED] =
            (float)(hypot(own.y / wide, own.x / to.fov_degrees) / tick_elapsed(tick));
        if (!is_shaken) {
            tick->turn_degrees[LOOK_AXIS_YAW] = (float)turn.y;
            tick->turn_degrees[LOOK_AXIS_PITCH] = (float)vec_dot(turn, level_right(to));
        }
    }
}

Vec3 level_right(View view) {
    return vec_normalize(
        vec_mul_components(quat_rotate(view.rotation, (Vec3){1, 0, 0}), (Vec3){1, 0, 1}));
}

void motion_measure(Trace *trace) {
    EACH_UNCUT_RANGE(run, trace) {
        measure_run(trace, run, false);
        measure_run(trace, run, true);
    }
}
