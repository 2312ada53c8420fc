#include "camera/composition.h"

double soft_limit(double value, double knee, double limit) {
    double over = fabs(value) - knee, room = limit - knee;
    return over <= 0 ? value : copysign(room > 0 ? knee + room * tanh(over / room) : knee, value);
}

NdcPoint ndc_from_eye_point(Vec3 seen, FovTangents gate) {
    double depth = fmax(-seen.z, 0.001 * vec_length(seen));
    return depth > 0 ? (NdcPoint){seen.x / depth / gate.x, seen.y / depth / gate.y} : (NdcPoint){0};
}

// Pitching leaves the ray's x alone and yawing its height, so the pitch must give it the height of
// the direction, and the yaw does the rest.
Quat aim_rotation(Vec3 direction, Vec3 ray) {
    direction = vec_normalize(direction);
    double level = sqrt(direction.x * direction.x + direction.z * direction.z);
    double side = soft_limit(ray.x, 0.9 * level, 0.99 * level);
    double ahead = sqrt(level * level - side * side);
    double yaw = level > 0 ? atan2(side * -direction.z - ahead * direction.x,
                                   side * direction.x - ahead * direction.z)
                           : 0;
    double pitch = atan2(direction.y, ahead) - atan2(ray.y, -ray.z);
    return quat_mul(yaw_rotation(yaw), pitch_rotation(pitch));
}

static double kept_within(double place, double allowed) {
    double knee = clamp(allowed, 0.65, 0.95);
    return soft_limit(place, knee, fmax(0.8, knee + 0.04));
}

View view_keep_in_frame(View view, FovTangents gate, Vec3 point, NdcPoint allowed) {
    Vec3 seen = view_to_eye_space(view, point), direction = vec_sub(point, view.position);
    NdcPoint spot = ndc_from_eye_point(seen, gate);
    NdcPoint kept = {kept_within(spot.x, allowed.x), kept_within(spot.y, allowed.y)};
    if (kept.x != spot.x || kept.y != spot.y || seen.z > 0)
        view.rotation = reaim_rotation(view.rotation, aim_rotation(direction, vec_normalize(seen)),
                                       aim_rotation(direction, ndc_to_ray(kept, gate)));
    return view;
}

double rotation_yaw(Quat rotation) {
    return 2 * atan2(rotation.y, rotation.w);
}

Quat match_horizon_roll(Quat rotation, Vec3 up) {
    Vec3 own = world_up_in_eye_space(rotation);
    double roll = atan2(up.x * own.y - up.y * own.x, up.x * own.x + up.y * own.y);
    double trust = smooth_ramp(fmin(hypot(up.x, up.y), hypot(own.x, own.y)), 0.02, 0.2) *
                   (1 - smooth_ramp(fabs(roll), PI / 6, PI / 2));
    return quat_mul(rotation, rt_quat_from_rotation_vector((Vec3){0, 0, roll * trust}));
}

double fov_to_fit(double half_height, double distance) {
    return soft_limit(fov_from_tangent(half_height / distance), 120, 150);
}

// Its area does not depend on the side that it is seen from, or the camera would pump as it turned.
double half_height_for_coverage(Vec3 extent, double coverage, double aspect) {
    double width = extent.x * extent.z > 0 ? sqrt(extent.x * extent.z) : fmax(extent.x, extent.z);
    double area = extent.y * width > 0 ? extent.y * width : vec_dot(extent, extent) / 2;
    return sqrt(area / (4 * aspect * coverage));
}
