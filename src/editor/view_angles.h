// A camera's rotation as the three angles that people think in.
#pragma once

#include "camera/composition.h"

// In radians. At zero the camera is level, and faces along -Z. Positive angles turn it to the left,
// tilt it up, and lean it to the left.
typedef struct {
    double yaw, pitch, roll;
} ViewAngles;

static inline Vec3 view_forward(Quat rotation) {
    return quat_rotate(rotation, (Vec3){0, 0, -1});
}

static inline Quat view_angles_to_rotation(ViewAngles angles) {
    const Quat roll = {0, 0, sin(angles.roll / 2), cos(angles.roll / 2)};
    return quat_mul(quat_mul(yaw_rotation(angles.yaw), pitch_rotation(angles.pitch)), roll);
}

// With no roll.
static inline ViewAngles view_angles_facing(Vec3 direction) {
    return (ViewAngles){.yaw = atan2(-direction.x, -direction.z),
                        .pitch = atan2(direction.y, hypot(direction.x, direction.z))};
}

static inline ViewAngles view_angles_from_rotation(Quat rotation) {
    rotation = quat_normalize(rotation);
    ViewAngles angles = view_angles_facing(view_forward(rotation));
    const Quat roll = quat_mul(quat_inverse(view_angles_to_rotation(angles)), rotation);
    angles.roll = remainder(2 * atan2(roll.z, roll.w), 2 * PI);
    return angles;
}
