// The "driver" here is what makes the camera move: its subject, or the look input. A "rest" is the
// run of ticks after the driver stops, for as long as nothing asks the camera to move.
#include "measure/settling.h"

#include "measure/look_response.h"

static const double LOOK_REST_SPEED = 1; // degrees a second, at or below which look input is idle
// A stop counts only if the speed was this many times the speed of rest, not long before.
static const double MOVING_SPEED_RATIO = 10;
static const double MAX_BRAKING_SECONDS = 0.5;
static const double MIN_REST_SECONDS = 0.4, MAX_REST_SECONDS = 8;
static const double MIN_LAG = 0.002; // metres or radians; a camera that lags by less is rigid

#define NO_STOPS                                                                                   \
    ((SettlingStats){                                                                              \
        .mean_seconds = NAN, .max_seconds = NAN, .overshoot_ratio = NAN, .overshoot_size = NAN})

// ---- The step response of the camera's position or aim

typedef Vec3 CameraSignal(const Tick *tick);

static Vec3 camera_position(const Tick *tick) {
    return tick->unshaken_view.position;
}

static Vec3 camera_forward(const Tick *tick) {
    return quat_rotate(tick->unshaken_view.rotation, (Vec3){0, 0, -1});
}

// All zeroes is the response of a rigid camera.
typedef struct {
    double settling_seconds;
    double lag;        // the signal's greatest distance from its final value, before any overshoot
    double overshoot;  // how far it goes past that value
    bool is_unsettled; // the rest ends before the camera is seen to settle
} StepResponse;

// Finds the value at which the signal would come to rest. If it is still decaying exponentially,
// this extrapolates, and returns true. Otherwise the final value is the last one seen.
static bool extrapolate_final_value(const Tick *first, const Tick *last, CameraSignal *signal,
                                    Vec3 *final_value) {
    const ptrdiff_t stride = (last - first) / 5;
    Vec3 steps[3]; // the signal's last three changes, the latest first
    for (int i = 0; i < 3; i++)
        steps[i] = vec_sub(signal(last - i * stride), signal(last - (i + 1) * stride));
    const double ratio = vec_dot(steps[0], steps[1]) / vec_dot(steps[1], steps[1]);
    const bool is_exponential =
        ratio > 0 && ratio < 0.9 &&
        vec_distance(vec_scale(steps[2], ratio), steps[1]) < 0.1 * vec_length(steps[1]);
    const double steps_left = is_exponential ? ratio / (1 - ratio) : 0; // a geometric series
    *final_value = vec_add(signal(last), vec_scale(steps[0], steps_left));
    return is_exponential;
}

// `direction` is the unit vector along which the signal was moving before the stop.
static StepResponse measure_step_response(const Trace *trace, TickRange rest, CameraSignal *signal,
                                          Vec3 direction) {
    const Tick *first = &trace->ticks.items[rest.first];
    const Tick *last = &trace->ticks.items[rest.end - 1];
    Vec3 final_value;
    const bool is_extrapolated = extrapolate_final_value(first, last, signal, &final_value);

    StepResponse response = {0};
    double max_error = 0;
    for (const Tick *tick = first; tick < last; tick++) {
        const Vec3 error = vec_sub(signal(tick), final_value);
        max_error = fmax(max_error, vec_length(error));
        if (response.overshoot <= 0)
            response.lag = max_error;
        response.overshoot = fmax(response.overshoot, vec_dot(error, direction));
    }
    if (max_error < MIN_LAG)
        return (StepResponse){0};
    if (response.lag < MIN_LAG)
        response.lag = max_error;

    // The camera has settled when it last enters this band around the final value.
    const double band = trace->settings.settled_fraction * max_error;
    const Tick *last_outside = last;
    while (vec_distance(signal(last_outside), final_value) <= band)
        last_outside--;
    if (last_outside == last)
        return (StepResponse){.is_unsettled = true};
    const double error_outside = vec_distance(signal(last_outside), final_value);
    const double error_inside = vec_distance(signal(last_outside + 1), final_value);
    response.settling_seconds =
        last_outside->film_time - first->film_time +
        last_outside->duration * (error_outside - band) / (error_outside - error_inside);
    // The last value seen is the final one only if the camera stays there for a third of the rest.
    const double rest_seconds = last->film_time - first->film_time;
    response.is_unsettled = !is_extrapolated && response.settling_seconds > rest_seconds * 2 / 3;
    return response;
}

static void add_stop(SettlingStats *stats, const Trace *trace, TickRange rest,
                     StepResponse response, double overshoot_size) {
    const Tick *ticks = trace->ticks.items;
    if (ticks[rest.end - 1].film_time - ticks[rest.first].film_time < MIN_REST_SECONDS)
        return;
    if (response.is_unsettled) {
        stats->unsettled_count++;
        return;
    }
    stats->stop_count++;
    const double mean = number_or(stats->mean_seconds, 0);
    stats->mean_seconds = mean + (response.settling_seconds - mean) / (double)stats->stop_count;
    stats->max_seconds = fmax(stats->max_seconds, response.settling_seconds);
    const double overshoot_ratio = response.lag > 0 ? response.overshoot / response.lag : 0;
    stats->overshoot_ratio = fmax(stats->overshoot_ratio, overshoot_ratio);
    stats->overshoot_size = fmax(stats->overshoot_size, overshoot_size);
}

// ---- Finding stops

// The speed of what drives the camera, since the previous tick. It is NAN at a cut.
typedef double DriverSpeed(const Tick *tick);

static double subject_speed(const Tick *tick) {
    if (tick->is_cut || tick->subject_name != tick[-1].subject_name)
        return NAN;
    return vec_distance(tick->subject_position, tick[-1].subject_position) / tick_elapsed(tick);
}

static double look_speed(const Tick *tick) {
    const float *turn = tick->input_turn_degrees;
    return hypotf(turn[LOOK_AXIS_YAW], turn[LOOK_AXIS_PITCH]) / tick_elapsed(tick);
}

typedef struct {
    TickRange rest;
    const Tick *last_moving_tick; // the latest on which the driver was well under way
} DriverStop;

// Whether the driver arrives at rest on the tick at `index`. If so, this fills in `stop`.
static bool find_stop(const Trace *trace, size_t index, DriverSpeed *speed, double rest_speed,
                      DriverStop *stop) {
    const Tick *ticks = trace->ticks.items;
    const Tick *arrival = &ticks[index];
    if (!(speed(arrival) > rest_speed && speed(arrival + 1) <= rest_speed))
        return false;
    // This search ends at a cut, where the speed is NAN, so it stays within the trace.
    const double moving_speed = MOVING_SPEED_RATIO * rest_speed;
    const Tick *moving = arrival;
    while (speed(moving) < moving_speed &&
           arrival->film_time - moving->film_time < MAX_BRAKING_SECONDS)
        moving--;
    size_t end = index + 1;
    while (end < trace->ticks.count && speed(&ticks[end]) <= rest_speed &&
           look_speed(&ticks[end]) <= LOOK_REST_SPEED &&
           ticks[end].target_name == arrival->target_name &&
           ticks[end].film_time - arrival->film_time <= MAX_REST_SECONDS)
        end++;
    *stop = (DriverStop){.rest = {index, end}, .last_moving_tick = moving};
    return speed(moving) >= moving_speed && end > index + 1;
}

SettlingStats settling_after_subject_stops(const Trace *trace) {
    SettlingStats stats = NO_STOPS;
    for (size_t i = 1; i + 1 < trace->ticks.count; i++) {
        DriverStop stop;
        if (!find_stop(trace, i, subject_speed, trace->settings.rest_speed, &stop))
            continue;
        const Tick *moving = stop.last_moving_tick;
        const Vec3 direction =
            vec_normalize(vec_sub(moving->subject_position, moving[-1].subject_position));
        // A camera may follow by moving or by turning, and has settled when both have.
        const StepResponse position =
            measure_step_response(trace, stop.rest, camera_position, direction);
        const StepResponse aim = measure_step_response(trace, stop.rest, camera_forward, direction);
        const bool follows_by_moving = position.lag > 0;
        StepResponse response = follows_by_moving ? position : aim;
        response.settling_seconds = fmax(position.settling_seconds, aim.settling_seconds);
        response.is_unsettled = position.is_unsettled || aim.is_unsettled;
        const double overshoot_metres =
            follows_by_moving ? position.overshoot : aim.overshoot * moving->reference_depth;
        add_stop(&stats, trace, stop.rest, response, overshoot_metres);
    }
    return stats;
}

SettlingStats settling_after_look_stops(const Trace *trace) {
    SettlingStats stats = NO_STOPS;
    if (!look_response_strongest(trace))
        return stats;
    for (size_t i = 1; i + 1 < trace->ticks.count; i++) {
        DriverStop stop;
        if (!find_stop(trace, i, look_speed, LOOK_REST_SPEED, &stop) ||
            stop.last_moving_tick->target_name)
            continue;
        const float *turn = stop.last_moving_tick->input_turn_degrees;
        const Vec3 eye_direction =
            vec_normalize((Vec3){-turn[LOOK_AXIS_YAW], turn[LOOK_AXIS_PITCH], 0});
        const Quat final_rotation = trace->ticks.items[stop.rest.end - 1].unshaken_view.rotation;
        const StepResponse response = measure_step_response(
            trace, stop.rest, camera_forward, quat_rotate(final_rotation, eye_direction));
        const double overshoot_degrees = asin(fmin(response.overshoot, 1)) / RADIANS_PER_DEGREE;
        add_stop(&stats, trace, stop.rest, response, overshoot_degrees);
    }
    return stats;
}
