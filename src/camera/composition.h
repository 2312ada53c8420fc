// The geometry of a picture: where a point is on the screen, and how to turn to put it elsewhere.
// Angles are in radians here, but for fields of view.
#pragma once

#include "base/geometry.h"
#include "feel/shake.h"
#include "io/setting_values.h"

// The aspect ratio that cameras are assumed to be framed for.
#define REFERENCE_ASPECT (16.0 / 9)
// For a subject that has no size of its own: about that of a person, in metres.
#define DEFAULT_SUBJECT_EXTENT ((Vec3){0.6, 1.8, 0.6})

// A place on the screen, from -1 to 1 each way, with +y up.
typedef struct {
    double x, y;
} NdcPoint;

// Half of the picture's width and height, one metre in front of the camera.
typedef struct {
    double x, y;
} FovTangents;

static inline FovTangents fov_tangents(double fov_degrees, double aspect) {
    double half_height = tan(fov_degrees * RADIANS_PER_DEGREE / 2);
    return (FovTangents){half_height * aspect, half_height};
}

// The field of view that has this half height, within what can be drawn.
static inline double fov_from_tangent(double half_height) {
    return clamp(2 * atan(half_height) / RADIANS_PER_DEGREE, 0.01, 179);
}

static inline NdcPoint ndc_from_setting(ScreenPoint given, NdcPoint otherwise) {
    return given.is_set ? (NdcPoint){2 * given.x - 1, 1 - 2 * given.y} : otherwise;
}

// The unit vector, in the camera's axes, that is seen at a spot.
static inline Vec3 ndc_to_ray(NdcPoint spot, FovTangents gate) {
    return vec_normalize((Vec3){spot.x * gate.x, spot.y * gate.y, -1});
}

static inline Vec3 view_to_eye_space(View view, Vec3 point) {
    return quat_rotate(quat_inverse(view.rotation), vec_sub(point, view.position));
}

static inline Quat yaw_rotation(double angle) {
    return (Quat){0, sin(angle / 2), 0, cos(angle / 2)};
}

// Looking down -Z, more pitch looks up.
static inline Quat pitch_rotation(double angle) {
    return (Quat){sin(angle / 2), 0, 0, cos(angle / 2)};
}

// 0 up to `low`, 1 from `high` on, and a smooth step between.
static inline double smooth_ramp(double value, double low, double high) {
    return smooth_step(clamp((value - low) / (high - low), 0, 1));
}

// Leaves a value within `knee` of zero alone, and bends the rest towards `limit`.
double soft_limit(double value, double knee, double limit);

// Where a point in the camera's axes is. One beside or behind the camera is far off the screen.
NdcPoint ndc_from_eye_point(Vec3 seen, FovTangents gate);
// The level rotation that turns `ray`, a unit vector in the camera's axes, along `direction`. Near
// the vertical there is none for a ray to one side, and that gives way towards the middle.
Quat aim_rotation(Vec3 direction, Vec3 ray);
// Turns a rotation as much as one composition differs from another. Unlike taking the new one, that
// keeps any roll, and cannot jump near the vertical.
static inline Quat reaim_rotation(Quat rotation, Quat was, Quat becomes) {
    return quat_mul(quat_mul(becomes, quat_inverse(was)), rotation);
}

// Turns a level view as little as keeps a point within 0.8 of the frame, or just beyond `allowed`.
View view_keep_in_frame(View view, FovTangents gate, Vec3 point, NdcPoint allowed);

// Splits a rotation into a yaw, and a tilt that comes before it. A level camera's tilt is its
// pitch.
double rotation_yaw(Quat rotation);
static inline Quat rotation_without_yaw(Quat rotation, double yaw) {
    return quat_mul(yaw_rotation(-yaw), rotation);
}

// The world's up in the camera's axes. Its x and y say how the horizon leans.
static inline Vec3 world_up_in_eye_space(Quat rotation) {
    return quat_rotate(quat_inverse(rotation), (Vec3){0, 1, 0});
}

// Tilted by well over a right angle.
static inline bool is_upside_down(Quat rotation) {
    return world_up_in_eye_space(rotation).y < -0.1;
}

// Rolls a camera until the horizon leans as `up` has it, unless that is far off or out of sight.
Quat match_horizon_roll(Quat rotation, Vec3 up);
// The field of view that shows `half_height` metres at a distance. Close up, it gives way.
double fov_to_fit(double half_height, double distance);
// Half of the picture's height, in metres at the subject, when a subject of this width, height and
// depth covers the fraction `coverage` of the picture's area.
double half_height_for_coverage(Vec3 extent, double coverage, double aspect);
