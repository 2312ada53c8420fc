// The game's space, and its conversion to Retake's. The game has Z up, and a thing faces +X with +Y
// on its left.
#pragma once

#include "base/geometry.h"

#define QUAKE_UNITS_PER_METRE 32.0

static inline Vec3 quake_vector(const float v[3]) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline Vec3 quake_convert_direction(Vec3 v) {
    return (Vec3){v.y, v.z, v.x};
}

static inline Vec3 quake_convert_position(Vec3 v) {
    return vec_scale(quake_convert_direction(v), 1 / QUAKE_UNITS_PER_METRE);
}

// From Retake's axes and units back to the game's.
static inline Vec3 quake_position_from_metres(Vec3 v) {
    return vec_scale((Vec3){v.z, v.x, v.y}, QUAKE_UNITS_PER_METRE);
}

// About Retake's Y. An entity faces +Z, and a camera -Z.
#define QUAKE_HALF_TURN ((Quat){0, 1, 0, 0})

static inline Quat quake_convert_rotation(Quat q) {
    return (Quat){q.y, q.z, q.x, q.w};
}

// The rotation, in the game's axes, of a pitch (positive downwards), a yaw and a roll in degrees.
static inline Quat quake_rotation(Vec3 angles) {
    const Vec3 radians = vec_scale(angles, RADIANS_PER_DEGREE);
    return quat_mul(quat_mul(rt_quat_from_rotation_vector((Vec3){0, 0, radians.y}),
                             rt_quat_from_rotation_vector((Vec3){0, radians.x, 0})),
                    rt_quat_from_rotation_vector((Vec3){radians.z, 0, 0}));
}

static inline Vec3 quake_forward(Vec3 angles) {
    return quat_rotate(quake_rotation(angles), (Vec3){1, 0, 0});
}

static inline Vec3 quake_left(Vec3 angles) {
    return quat_rotate(quake_rotation(angles), (Vec3){0, 1, 0});
}

// The angles that face along a direction, with no roll.
static inline Vec3 quake_angles_along(Vec3 direction) {
    return vec_scale((Vec3){-atan2(direction.z, hypot(direction.x, direction.y)),
                            atan2(direction.y, direction.x), 0},
                     1 / RADIANS_PER_DEGREE);
}

// A normal as models and the light grid store it, in 256ths of a turn.
static inline Vec3 quake_direction_from_angles(int polar, int azimuth) {
    const double step = 2 * PI / 256;
    return (Vec3){cos(azimuth * step) * sin(polar * step), sin(azimuth * step) * sin(polar * step),
                  cos(polar * step)};
}

// A normal as events store it. Zero if the byte stands for none.
Vec3 quake_direction_from_byte(int byte);
