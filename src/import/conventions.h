// Each engine's axes, units and Euler angles, and conversions from those to Retake's.
#pragma once

#include "base/geometry.h"
#include "import/mapping.h"

Vec3 engine_convert_direction(Engine engine, Vec3 direction); // its length is kept
Quat engine_convert_rotation(Engine engine, Quat rotation);   // of an entity
LengthUnit engine_length_unit(Engine engine);
EulerOrder engine_euler_order(Engine engine);
// The indices of the engine's axes, from 0 for x, that yaw, pitch and roll rotate about.
const int *engine_yaw_pitch_roll_axes(Engine engine);
// The rotation by angles about the engine's x, y and z. The result is still in the engine's axes.
Quat engine_quat_from_euler(Engine engine, EulerOrder order, Vec3 radians);
double length_unit_metres(LengthUnit unit);

// `radians` holds the angles about x, y and z, whatever the order.
Quat quat_from_euler(EulerOrder order, Vec3 radians);
// Of the angles that give this rotation, those nearest to `reference`. Both are in radians.
Vec3 euler_from_quat(EulerOrder order, Quat rotation, Vec3 reference);
