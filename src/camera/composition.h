// The geometry of a picture: where a point is on the screen, and how to turn a camera to put it
// elsewhere.
//
// Eye space is the camera's own: +X is right, +Y is up, and it looks along -Z. Angles are in
// radians unless their names say degrees. A rotation is level if it has no roll.
#pragma once

#include "base/geometry.h"
#include "feel/shake.h"
#include "io/setting_values.h"

// The aspect ratio that cameras are assumed to be framed for.
#define REFERENCE_ASPECT (16.0 / 9)
// For a subject that has no size of its own: about that of a person, in metres.
#define DEFAULT_SUBJECT_EXTENT ((Vec3){0.6, 1.8, 0.6})

// A position on the screen in normalised device coordinates: from -1 to 1 each way, with +y up.
typedef struct {
    double x, y;
} NdcPoint;

// The tangents of half the horizontal and half the vertical field of view.
typedef struct {
    double x, y;
} FovTangents;

static inline FovTangents fov_tangents(double fov_degrees, double aspect) {
    const double vertical = tan(fov_degrees * RADIANS_PER_DEGREE / 2);
    return (FovTangents){vertical * aspect, vertical};
}

// Keeps a field of view within what can be drawn.
static inline double fov_clamp(double fov_degrees) {
    return clamp(fov_degrees, 0.01, 179);
}

// The field of view, in degrees, that has this tangent of its half angle.
static inline double fov_from_tangent(double tangent) {
    return fov_clamp(2 * atan(tangent) / RADIANS_PER_DEGREE);
}

static inline NdcPoint ndc_from_setting(ScreenPoint setting, NdcPoint fallback) {
    return setting.is_set ? (NdcPoint){2 * setting.x - 1, 1 - 2 * setting.y} : fallback;
}

// The unit vector in eye space that passes through a position on the screen.
static inline Vec3 ndc_to_ray(NdcPoint ndc, FovTangents tangents) {
    return vec_normalize((Vec3){ndc.x * tangents.x, ndc.y * tangents.y, -1});
}

static inline Vec3 view_to_eye_space(View view, Vec3 world_point) {
    return quat_rotate(quat_inverse(view.rotation), vec_sub(world_point, view.position));
}

static inline Quat yaw_rotation(double angle) {
    return (Quat){0, sin(angle / 2), 0, cos(angle / 2)};
}

// A positive angle makes a camera look up.
static inline Quat pitch_rotation(double angle) {
    return (Quat){sin(angle / 2), 0, 0, cos(angle / 2)};
}

// Leaves a value within `knee` of zero alone, and compresses the rest so that it only approaches
// `limit`, or its negative.
double soft_limit(double value, double knee, double limit);

// A point that is beside or behind the camera comes out far off the screen.
NdcPoint ndc_from_eye_point(Vec3 eye_point, FovTangents tangents);
// The level rotation that points `eye_ray`, a unit vector in eye space, along `direction`. Near the
// vertical there is no such rotation for a ray to one side, so the ray is moved towards the middle.
Quat aim_rotation(Vec3 direction, Vec3 eye_ray);
// Turns `rotation` by the difference between two aims. Unlike taking the new aim itself, this keeps
// any roll, and cannot jump near the vertical.
static inline Quat reaim_rotation(Quat rotation, Quat old_aim, Quat new_aim) {
    return quat_mul(quat_mul(new_aim, quat_inverse(old_aim)), rotation);
}

// Turns a level view just enough to keep a point within 0.8 of the way to the frame's edges, or
// slightly beyond `allowed_offset` from the centre if that is further.
View view_keep_in_frame(View view, FovTangents tangents, Vec3 world_point, NdcPoint allowed_offset);

// These two split a rotation into a yaw and a tilt, which is applied before the yaw. A level
// camera's tilt is its pitch.
double rotation_yaw(Quat rotation);
static inline Quat rotation_without_yaw(Quat rotation, double yaw) {
    return quat_mul(yaw_rotation(-yaw), rotation);
}

// The result's x and y give the horizon's roll.
static inline Vec3 world_up_in_eye_space(Quat rotation) {
    return quat_rotate(quat_inverse(rotation), (Vec3){0, 1, 0});
}

// Whether a camera is tilted by well over a right angle.
static inline bool is_upside_down(Quat rotation) {
    return world_up_in_eye_space(rotation).y < -0.1;
}

// Rolls a camera until the world's up leans in the picture as `eye_up` does. The correction fades
// out if it is large, or if the camera looks nearly straight up or down.
Quat match_horizon_roll(Quat rotation, Vec3 eye_up);
// The field of view, in degrees, that shows `half_height` metres each way at a distance. Close up
// it is limited, and shows less.
double fov_to_fit(double half_height, double distance);
// Half of the picture's height, in metres at the subject, when a subject of this width, height and
// depth covers the fraction `coverage` of the picture's area.
double half_height_for_coverage(Vec3 extent, double coverage, double aspect);
