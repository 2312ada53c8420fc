// Converts from an engine's axes and units to Retake's, which are glTF's.
#pragma once

#include <stdbool.h>

#include "base/vector.h"

typedef enum { AXES_GLTF, AXES_UNITY, AXES_GODOT, AXES_UNREAL, AXES_SOURCE } Axes;
#define AXES_NAMES "gltf|unity|godot|unreal|source"

// What a position, rotation or spin is measured in: the world, or a parent entity.
typedef struct {
    Axes axes;
    bool in_entity;
} Frame;

Vec3 rt_axes_position(Frame frame, Vec3 position);
Vec3 rt_axes_direction(Frame frame, Vec3 direction);
Vec3 rt_axes_spin(Frame frame, Vec3 spin);
Quat rt_axes_entity_rotation(Frame frame, Quat rotation);
Quat rt_axes_camera_rotation(Axes axes, Quat rotation);
Vec3 rt_axes_scale(Axes axes, Vec3 scale);
double rt_axes_metres(Axes axes); // in one of the engine's units
