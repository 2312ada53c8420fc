// How each engine writes a position and a rotation, and those as Retake has them.
#pragma once

#include "base/geometry.h"
#include "import/mapping.h"

Vec3 engine_convert_direction(Engine engine, Vec3 direction); // its length is kept
Quat engine_convert_rotation(Engine engine, Quat rotation);   // of an entity
LengthUnit engine_length_unit(Engine engine);
EulerOrder engine_euler_order(Engine engine);
// Which of its axes, from 0 for x, each of yaw, pitch and roll turns about.
const int *engine_yaw_pitch_roll_axes(Engine engine);
// Radians about its x, y and z, as a quaternion that is still in its own axes.
Quat engine_quat_from_euler(Engine engine, EulerOrder order, Vec3 radians);
double length_unit_metres(LengthUnit unit);

Quat quat_from_euler(EulerOrder order, Vec3 radians);
// Of the angles that give this rotation, those nearest to `near`.
Vec3 euler_from_quat(EulerOrder order, Quat rotation, Vec3 near);
