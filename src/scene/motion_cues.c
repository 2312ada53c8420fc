// Measures rates of turn and accelerations, over long enough that a logger's noise does not show.
#include "scene/motion_cues.h"

#include <string.h>

static const double GRAVITY = 9.80665;
// Each is measured this far before and after.
static const double TURN_SECONDS = 0.25, ACCELERATION_SECONDS = 0.9;
// The rates at which the controls are fully over, in degrees a second.
static const double FULL_PITCH_RATE = 16, FULL_ROLL_RATE = 70, FULL_YAW_RATE = 14;

CueSource cue_source_for_body(const Scene *scene, int body) {
    const Body *entity = &scene->bodies.items[body];
    const char *subject = rt_properties_get_text(rt_take_header(scene->take), "subject");
    const bool is_subject = subject && strcmp(subject, entity->name) == 0;
    char *input_name =
        is_subject ? rt_copy_text("afterburner") : rt_format("afterburner (%s)", entity->name);
    const CueSource source = {.take = scene->take,
                              .track = entity->track,
                              .afterburner_track =
                                  rt_take_find(scene->take, KIND_INPUT, input_name)};
    free(input_name);
    return source;
}

static EntityPose pose_at(const CueSource *source, double time, double anchor) {
    return rt_sample_entity(source->take, source->track,
                            (SampleTime){.time = time, .anchor = anchor});
}

// About its own axes, in degrees a second.
static Vec3 turn_rate(const CueSource *source, SampleTime time) {
    const Quat before = pose_at(source, time.time - TURN_SECONDS, time.anchor).rotation;
    const Quat after = pose_at(source, time.time + TURN_SECONDS, time.anchor).rotation;
    const Quat inverse = {-before.x, -before.y, -before.z, before.w};
    return vec_scale(rt_quat_to_rotation_vector(quat_mul(inverse, after)),
                     1 / (2 * TURN_SECONDS * RADIANS_PER_DEGREE));
}

typedef struct {
    double altitude, speed;
    double thrust; // the acceleration along its path that gravity does not explain
    double load;   // across its path, in g
} FlightState;

static FlightState flight_state(const CueSource *source, SampleTime time) {
    const double step = ACCELERATION_SECONDS, max_plausible_load = 16;
    // Before its first row and after its last it stands still, which is no acceleration.
    const RowSpan rows =
        rt_take_rows(source->take, source->track, time.time - 2 * step, time.time + 2 * step);
    if (!rows.count)
        return (FlightState){0};
    const double centre = fmax(fmin(time.time, rows_at(rows, rows.count - 1)[ROW_TIME] - step),
                               rows_at(rows, 0)[ROW_TIME] + step);
    Vec3 positions[3];
    for (int i = 0; i < 3; i++)
        positions[i] = pose_at(source, centre + (i - 1) * step, time.anchor).position;
    const Vec3 velocity = vec_scale(vec_sub(positions[2], positions[0]), 0.5 / step);
    Vec3 felt = vec_scale(vec_sub(vec_add(positions[0], positions[2]), vec_scale(positions[1], 2)),
                          1 / (step * step));
    felt.y += GRAVITY;
    if (vec_length(felt) > max_plausible_load * GRAVITY) // it has teleported
        felt = (Vec3){0};
    const Vec3 forward = vec_normalize(velocity);
    return (FlightState){.altitude = positions[1].y,
                         .speed = vec_length(velocity),
                         .thrust = vec_dot(felt, forward),
                         .load = vec_length(vec_cross(felt, forward)) / GRAVITY};
}

// Unless it is recorded, it is lit to gain energy, to hold a hard turn, or to fly faster than
// sound.
static double afterburner(const CueSource *source, SampleTime time) {
    if (source->afterburner_track >= 0)
        return clamp(rt_sample_input_level(source->take, source->afterburner_track, time.anchor), 0,
                     1);
    const FlightState state = flight_state(source, time);
    const double demand = fmax(smooth_ramp(state.thrust + 0.9 * (state.load - 1), 1.6, 3.2),
                               smooth_ramp(state.speed, 320, 350));
    return demand * smooth_ramp(state.speed, 20, 50);
}

double motion_cue_at(const CueSource *source, MotionCue cue, SampleTime time) {
    switch (cue) {
    case CUE_PITCH:
        return tanh(-turn_rate(source, time).x / FULL_PITCH_RATE);
    case CUE_ROLL:
        return tanh(turn_rate(source, time).z / FULL_ROLL_RATE);
    case CUE_YAW:
        return tanh(-turn_rate(source, time).y / FULL_YAW_RATE);
    case CUE_TIME:
        return time.time;
    case CUE_AFTERBURNER:
        return afterburner(source, time);
    case CUE_LOAD:
        return smooth_ramp(flight_state(source, time).load, 1.5, 4.5);
    case CUE_ALTITUDE:
        return smooth_ramp(flight_state(source, time).altitude, 7000, 8500);
    case CUE_LANDING:
        return smooth_ramp(flight_state(source, time).speed, 100, 92);
    default:
        return 1;
    }
}
