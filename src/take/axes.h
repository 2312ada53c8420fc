// Converts from an engine's axes and units to Retake's, which are glTF's.
#pragma once

#include "take/properties.h"

typedef RetakeAxes Axes;
extern const char *const rt_axes_names[]; // base/choices.h

// What a position, rotation or spin is measured in: the world, or a parent entity.
typedef struct {
    Axes axes;
    bool is_relative_to_parent;
} CoordinateFrame;

// The frame of an entity with this declaration. An entity that drives a joint of its parent's model
// uses that model's axes, which are always glTF's.
CoordinateFrame rt_axes_entity_frame(Axes axes, const Bytes *properties);
double rt_axes_metres_per_unit(Axes axes);

Vec3 rt_axes_convert_position(CoordinateFrame frame, Vec3 position);
Vec3 rt_axes_convert_direction(CoordinateFrame frame, Vec3 direction);
Vec3 rt_axes_convert_spin(CoordinateFrame frame, Vec3 spin); // an angular velocity
Vec3 rt_axes_convert_scale(Axes axes, Vec3 scale);
Quat rt_axes_convert_entity_rotation(CoordinateFrame frame, Quat rotation);
Quat rt_axes_convert_camera_rotation(Axes axes, Quat rotation);
// Converts the lengths and directions in a header or a declaration, in place.
void rt_axes_convert_properties(Axes axes, Bytes *properties);
