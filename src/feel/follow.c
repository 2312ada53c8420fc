// Damping, following, orbits and framing.
#include "feel/strict_float.h"

#include "feel/portable_math.h"

// A damped value this near its goal arrives, so that the gap never becomes a denormal number.
static const double ARRIVAL_DISTANCE = 1e-12;
// A unit vector whose horizontal part is shorter than this points straight up or down.
static const double MIN_HORIZONTAL_LENGTH = 1e-6;

double retake_half_life_weight(double half_life, double seconds) {
    return half_life > 0 ? 1 - rt_exp2(-seconds / half_life) : 1;
}

double retake_damp(double value, double goal, double half_life, double seconds) {
    if (half_life <= 0 || fabs(goal - value) < ARRIVAL_DISTANCE)
        return goal;
    return value + (goal - value) * retake_half_life_weight(half_life, seconds);
}

Quat retake_damp_rotation(Quat value, Quat goal, double half_life, double seconds) {
    return retake_slerp(value, goal, retake_half_life_weight(half_life, seconds));
}

Vec3 retake_hermite(Vec3 from, Vec3 from_velocity, Vec3 to, Vec3 to_velocity, double fraction) {
    const double u = fraction, v = 1 - fraction;
    const Vec3 tangent_terms =
        vec_sub(vec_scale(from_velocity, u * v * v), vec_scale(to_velocity, u * u * v));
    return vec_add(vec_lerp(from, to, smooth_step(u)), tangent_terms);
}

RetakeFollowState retake_follow_start(Vec3 subject) {
    return (RetakeFollowState){.position = subject, .floor = subject.y};
}

RetakeFollowState retake_follow_step(const RetakeFollow *follow, RetakeFollowState state,
                                     Vec3 subject, int airborne, double seconds) {
    // The floor is the height that the camera follows. In a jump it stays where it was, unless the
    // subject falls below it or rises more than the jump height above it, and so drags it along.
    if (airborne && follow->jump_height > 0)
        state.floor = clamp(state.floor, subject.y - follow->jump_height, subject.y);
    else
        state.floor = subject.y;
    const Vec3 previous = state.position;
    const double vertical_half_life =
        state.floor > previous.y ? follow->up_half_life : follow->down_half_life;
    state.position = (Vec3){retake_damp(previous.x, subject.x, follow->half_life, seconds),
                            retake_damp(previous.y, state.floor, vertical_half_life, seconds),
                            retake_damp(previous.z, subject.z, follow->half_life, seconds)};
    return state;
}

RetakeOrbit retake_orbit_turn(RetakeOrbit orbit, double yaw, double elevation) {
    orbit.yaw = retake_wrap(orbit.yaw + yaw);
    orbit.elevation = clamp(orbit.elevation + elevation, orbit.min_elevation, orbit.max_elevation);
    return orbit;
}

RetakeView retake_orbit_view(RetakeOrbit orbit, Vec3 focus, double fov_degrees) {
    const Quat rotation =
        rt_yaw_pitch_rotation((YawPitch){.yaw = orbit.yaw, .pitch = -orbit.elevation});
    const Vec3 arm = quat_rotate(rotation, (Vec3){0, 0, orbit.distance});
    return (RetakeView){
        .position = vec_add(focus, arm), .rotation = rotation, .fov_degrees = fov_degrees};
}

static Vec3 horizontal_part(Vec3 vector) {
    return vec_mul_components(vector, (Vec3){1, 0, 1});
}

Vec3 retake_camera_relative(Quat camera, RetakeVec2 stick) {
    const Vec3 view_direction = quat_rotate(camera, (Vec3){0, 0, -1});
    Vec3 forward = horizontal_part(view_direction);
    // When the camera looks straight down, the top of the picture is forward. When it looks
    // straight up, the bottom is.
    if (vec_length(forward) < MIN_HORIZONTAL_LENGTH)
        forward = horizontal_part(quat_rotate(camera, (Vec3){0, -view_direction.y, 0}));
    forward = vec_normalize(forward);
    const Vec3 right = vec_cross(forward, (Vec3){0, 1, 0});
    return vec_add(vec_scale(right, stick.x), vec_scale(forward, stick.y));
}

RetakeView retake_lock_on(Vec3 subject, Vec3 target, Vec3 offset, double distance,
                          double fov_degrees) {
    const Vec3 backward = vec_normalize(vec_sub(vec_add(subject, offset), target));
    const double distance_from_target = vec_distance(subject, target) + distance;
    return (RetakeView){.position = vec_add(target, vec_scale(backward, distance_from_target)),
                        .rotation = retake_look(vec_scale(backward, -1)),
                        .fov_degrees = fov_degrees};
}

double retake_interest_weight(RetakeInterest interest, double distance) {
    if (distance <= interest.inner)
        return interest.importance;
    if (distance >= interest.outer)
        return 0;
    return interest.importance *
           smooth_step((interest.outer - distance) / (interest.outer - interest.inner));
}
