// Projects points to the screen, and solves for the rotations and zooms that frame them.
#include "camera/composition.h"

// A point's depth counts as at least this fraction of its distance.
static const double MIN_DEPTH_FRACTION = 0.001;
static const double FIT_FOV_KNEE_DEGREES = 120, FIT_FOV_LIMIT_DEGREES = 150;

double soft_limit(double value, double knee, double limit) {
    const double excess = fabs(value) - knee;
    if (excess <= 0)
        return value;
    const double headroom = limit - knee;
    return copysign(headroom > 0 ? knee + headroom * tanh(excess / headroom) : knee, value);
}

NdcPoint ndc_from_eye_point(Vec3 eye_point, FovTangents tangents) {
    const double depth = fmax(-eye_point.z, MIN_DEPTH_FRACTION * vec_length(eye_point));
    return depth > 0
               ? (NdcPoint){eye_point.x / depth / tangents.x, eye_point.y / depth / tangents.y}
               : (NdcPoint){0};
}

// Pitching leaves the ray's x alone, and yawing leaves its y alone. So the pitch must give the ray
// the direction's y, and the yaw does the rest.
Quat aim_rotation(Vec3 direction, Vec3 eye_ray) {
    direction = vec_normalize(direction);
    const double horizontal = sqrt(direction.x * direction.x + direction.z * direction.z);
    const double sideways = soft_limit(eye_ray.x, 0.9 * horizontal, 0.99 * horizontal);
    const double forward = sqrt(horizontal * horizontal - sideways * sideways);
    double yaw = 0;
    if (horizontal > 0)
        yaw = atan2(sideways * -direction.z - forward * direction.x,
                    sideways * direction.x - forward * direction.z);
    const double pitch = atan2(direction.y, forward) - atan2(eye_ray.y, -eye_ray.z);
    return quat_mul(yaw_rotation(yaw), pitch_rotation(pitch));
}

static double limit_ndc_coordinate(double coordinate, double allowed_offset) {
    const double min_knee = 0.65, max_knee = 0.95;
    const double min_limit = 0.8;
    const double min_headroom = 0.04;
    const double knee = clamp(allowed_offset, min_knee, max_knee);
    return soft_limit(coordinate, knee, fmax(min_limit, knee + min_headroom));
}

View view_keep_in_frame(View view, FovTangents tangents, Vec3 world_point,
                        NdcPoint allowed_offset) {
    const Vec3 eye_point = view_to_eye_space(view, world_point);
    const NdcPoint ndc = ndc_from_eye_point(eye_point, tangents);
    const NdcPoint limited = {limit_ndc_coordinate(ndc.x, allowed_offset.x),
                              limit_ndc_coordinate(ndc.y, allowed_offset.y)};
    if (limited.x != ndc.x || limited.y != ndc.y || eye_point.z > 0) {
        const Vec3 direction = vec_sub(world_point, view.position);
        view.rotation =
            reaim_rotation(view.rotation, aim_rotation(direction, vec_normalize(eye_point)),
                           aim_rotation(direction, ndc_to_ray(limited, tangents)));
    }
    return view;
}

double rotation_yaw(Quat rotation) {
    return 2 * atan2(rotation.y, rotation.w);
}

Quat match_horizon_roll(Quat rotation, Vec3 eye_up) {
    const Vec3 current_up = world_up_in_eye_space(rotation);
    const double roll = atan2(eye_up.x * current_up.y - eye_up.y * current_up.x,
                              eye_up.x * current_up.x + eye_up.y * current_up.y);
    const double pitch_cosine = fmin(hypot(eye_up.x, eye_up.y), hypot(current_up.x, current_up.y));
    const double weight =
        smooth_ramp(pitch_cosine, 0.02, 0.2) * (1 - smooth_ramp(fabs(roll), PI / 6, PI / 2));
    return quat_mul(rotation, rt_quat_from_rotation_vector((Vec3){0, 0, roll * weight}));
}

double fov_to_fit(double half_height, double distance) {
    return soft_limit(fov_from_tangent(half_height / distance), FIT_FOV_KNEE_DEGREES,
                      FIT_FOV_LIMIT_DEGREES);
}

// The subject's area must not depend on the side that it is seen from, or the camera would zoom in
// and out as the subject turned.
double half_height_for_coverage(Vec3 extent, double coverage, double aspect) {
    const double width =
        extent.x * extent.z > 0 ? sqrt(extent.x * extent.z) : fmax(extent.x, extent.z);
    const double area = extent.y * width > 0 ? extent.y * width : vec_dot(extent, extent) / 2;
    return sqrt(area / (4 * aspect * coverage));
}
