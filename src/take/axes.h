// Converts from an engine's axes and units to Retake's, which are glTF's.
#pragma once

#include "take/properties.h"

typedef RetakeAxes Axes;
#define AXES_NAMES "gltf|unity|godot|unreal|source"

// What a position, rotation or spin is measured in: the world, or a parent entity.
typedef struct {
    Axes axes;
    bool is_relative_to_parent;
} CoordinateFrame;

// The frame of an entity with this declaration. A joint's is its model's, which is always glTF.
CoordinateFrame rt_axes_entity_frame(Axes axes, const Bytes *props);
Vec3 rt_axes_convert_position(CoordinateFrame frame, Vec3 position);
Vec3 rt_axes_convert_direction(CoordinateFrame frame, Vec3 direction);
Vec3 rt_axes_convert_spin(CoordinateFrame frame, Vec3 spin);
Quat rt_axes_convert_entity_rotation(CoordinateFrame frame, Quat rotation);
Quat rt_axes_convert_camera_rotation(Axes axes, Quat rotation);
double rt_axes_metres_per_unit(Axes axes); // in its unit of length
Vec3 rt_axes_convert_scale(Axes axes, Vec3 scale);
// Converts the lengths and directions in a header or a declaration.
void rt_axes_convert_properties(Axes axes, Bytes *props);
