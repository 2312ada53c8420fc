// Damping, following, orbits and framing.
#include "feel/strict_float.h"

#include "feel/portable_math.h"

double retake_half_life_weight(double half_life, double seconds) {
    return half_life > 0 ? 1 - rt_exp2(-seconds / half_life) : 1;
}

double retake_damp(double value, double goal, double half_life, double seconds) {
    if (half_life <= 0 || fabs(goal - value) < 1e-12) // it arrives, and never grows denormal
        return goal;
    return value + (goal - value) * retake_half_life_weight(half_life, seconds);
}

Quat retake_damp_rotation(Quat value, Quat goal, double half_life, double seconds) {
    return retake_slerp(value, goal, retake_half_life_weight(half_life, seconds));
}

Vec3 retake_hermite(Vec3 from, Vec3 from_velocity, Vec3 to, Vec3 to_velocity, double share) {
    double u = share, v = 1 - share;
    Vec3 bend = vec_sub(vec_scale(from_velocity, u * v * v), vec_scale(to_velocity, u * u * v));
    return vec_add(vec_lerp(from, to, smooth_step(u)), bend);
}

RetakeFollowState retake_follow_start(Vec3 subject) {
    return (RetakeFollowState){subject, subject.y};
}

RetakeFollowState retake_follow_step(const RetakeFollow *follow, RetakeFollowState state,
                                     Vec3 subject, int airborne, double seconds) {
    // The floor is dragged along by a subject that leaves the band above it.
    state.floor = airborne && follow->jump_height > 0
                      ? clamp(state.floor, subject.y - follow->jump_height, subject.y)
                      : subject.y;
    Vec3 at = state.position;
    double vertical = state.floor > at.y ? follow->up_half_life : follow->down_half_life;
    state.position = (Vec3){retake_damp(at.x, subject.x, follow->half_life, seconds),
                            retake_damp(at.y, state.floor, vertical, seconds),
                            retake_damp(at.z, subject.z, follow->half_life, seconds)};
    return state;
}

RetakeOrbit retake_orbit_turn(RetakeOrbit orbit, double yaw, double elevation) {
    orbit.yaw = retake_wrap(orbit.yaw + yaw);
    orbit.elevation = clamp(orbit.elevation + elevation, orbit.min_elevation, orbit.max_elevation);
    return orbit;
}

RetakeView retake_orbit_view(RetakeOrbit orbit, Vec3 focus, double fov_degrees) {
    Quat rotation = rt_yaw_pitch_rotation((YawPitch){orbit.yaw, -orbit.elevation});
    Vec3 arm = quat_rotate(rotation, (Vec3){0, 0, orbit.distance});
    return (RetakeView){vec_add(focus, arm), rotation, fov_degrees};
}

Vec3 retake_camera_relative(Quat camera, RetakeVec2 stick) {
    const Vec3 level = {1, 0, 1}, up = {0, 1, 0};
    Vec3 looking = quat_rotate(camera, (Vec3){0, 0, -1}),
         ahead = vec_mul_components(looking, level);
    // Straight down or up, the top or the bottom of the picture says which way is away.
    if (vec_length(ahead) < 1e-6)
        ahead = vec_mul_components(quat_rotate(camera, (Vec3){0, -looking.y, 0}), level);
    ahead = vec_normalize(ahead);
    return vec_add(vec_scale(vec_cross(ahead, up), stick.x), vec_scale(ahead, stick.y));
}

RetakeView retake_lock_on(Vec3 subject, Vec3 target, Vec3 offset, double distance,
                          double fov_degrees) {
    Vec3 back = vec_normalize(vec_sub(vec_add(subject, offset), target));
    Vec3 position = vec_add(target, vec_scale(back, vec_distance(subject, target) + distance));
    return (RetakeView){position, retake_look(vec_scale(back, -1)), fov_degrees};
}

double retake_interest_weight(RetakeInterest interest, double distance) {
    if (distance <= interest.inner)
        return interest.importance;
    if (distance >= interest.outer)
        return 0;
    return interest.importance *
           smooth_step((interest.outer - distance) / (interest.outer - interest.inner));
}
