// Converts from SuperTuxKart's axes, which are left-handed with +X to the right, to Retake's.
#pragma once

#include "base/geometry.h"

static inline Vec3 stk_convert_vector(Vec3 v) {
    return (Vec3){-v.x, v.y, v.z};
}

static inline Quat stk_convert_rotation(Quat q) {
    return (Quat){q.x, -q.y, -q.z, q.w};
}

// An object's transform as the game's XML files give it, in the game's axes.
typedef struct {
    Vec3 position;
    Vec3 euler_degrees; // about X, then Y, then Z
    Vec3 scale;
} StkTransform;

static inline Affine stk_convert_transform(StkTransform transform) {
    Vec3 radians = vec_scale(transform.euler_degrees, RADIANS_PER_DEGREE);
    Quat about_x = rt_quat_from_rotation_vector((Vec3){radians.x, 0, 0});
    Quat about_y = rt_quat_from_rotation_vector((Vec3){0, radians.y, 0});
    Quat about_z = rt_quat_from_rotation_vector((Vec3){0, 0, radians.z});
    Quat rotation = quat_mul(about_z, quat_mul(about_y, about_x));
    return rt_affine_compose(stk_convert_vector(transform.position), stk_convert_rotation(rotation),
                             transform.scale);
}
