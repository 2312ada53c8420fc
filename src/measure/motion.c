#include "measure/motion.h"

#define UNKNOWN_VECTOR ((Vec3){NAN, NAN, NAN})

// The derivatives of a position or of a rotation, as of the previous tick.
typedef struct {
    Vec3 velocity, acceleration;
} Derivatives;

// Stores the speed, acceleration and jerk in three channels from `speed_channel`, given the change
// since the previous tick. Speed and jerk are over the interval before a tick, and acceleration is
// across the tick itself. So this change completes the previous tick's acceleration and jerk.
static void store_derivatives(Derivatives *previous, Vec3 change, Tick *tick, int speed_channel) {
    const double interval = tick_elapsed(tick);
    const double previous_interval = tick_elapsed(tick - 1);
    const Vec3 velocity = vec_scale(change, 1 / interval);
    const Vec3 acceleration =
        vec_scale(vec_sub(velocity, previous->velocity), 2 / (interval + previous_interval));
    const double jerk = vec_distance(acceleration, previous->acceleration) / previous_interval;
    tick->values[speed_channel] = (float)vec_length(velocity);
    tick[-1].values[speed_channel + MOTION_ACCELERATION] = (float)vec_length(acceleration);
    tick[-1].values[speed_channel + MOTION_JERK] = (float)jerk;
    *previous = (Derivatives){.velocity = velocity, .acceleration = acceleration};
}

// How many screen widths and heights a turn moves the picture by, combined.
static double turn_in_screens(View view, Vec3 turn_degrees, double aspect) {
    const Vec3 eye_turn = view_direction_to_eye_space(view, turn_degrees);
    const double horizontal_fov =
        2 * atan(fov_tangents(view.fov_degrees, aspect).x) / RADIANS_PER_DEGREE;
    return hypot(eye_turn.y / horizontal_fov, eye_turn.x / view.fov_degrees);
}

static void measure_range(Trace *trace, TickRange uncut, bool is_shaken) {
    const int first_channel = is_shaken ? CHANNEL_SHAKEN_MOTION : CHANNEL_MOTION;
    Derivatives linear = {.velocity = UNKNOWN_VECTOR, .acceleration = UNKNOWN_VECTOR};
    Derivatives angular = linear;
    for (size_t i = uncut.first + 1; i < uncut.end; i++) {
        Tick *tick = &trace->ticks.items[i];
        const View from = is_shaken ? tick[-1].shaken_view : tick[-1].unshaken_view;
        const View to = is_shaken ? tick->shaken_view : tick->unshaken_view;
        const Vec3 turn = view_turn_degrees(from, to);
        store_derivatives(&linear, vec_sub(to.position, from.position), tick,
                          first_channel + MOTION_SPEED);
        store_derivatives(&angular, turn, tick, first_channel + MOTION_TURN_SPEED);
        tick->values[first_channel + MOTION_SCREEN_SPEED] =
            (float)(turn_in_screens(to, turn, trace->aspect) / tick_elapsed(tick));
        if (!is_shaken) {
            tick->turn_degrees[LOOK_AXIS_YAW] = (float)turn.y;
            tick->turn_degrees[LOOK_AXIS_PITCH] = (float)vec_dot(turn, view_pitch_axis(to));
        }
    }
}

Vec3 view_pitch_axis(View view) {
    const Vec3 right = quat_rotate(view.rotation, (Vec3){1, 0, 0});
    return vec_normalize(vec_mul_components(right, (Vec3){1, 0, 1}));
}

void motion_measure(Trace *trace) {
    EACH_UNCUT_RANGE (uncut, trace) {
        measure_range(trace, uncut, false);
        measure_range(trace, uncut, true);
    }
}
