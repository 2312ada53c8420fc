// The editor's free camera. It flies, turns, rolls, and orbits a pivot in front of it.
#pragma once

#include "editor/view_angles.h"

typedef struct {
    Vec3 position;
    ViewAngles angles;
    double fov_degrees;    // vertical
    double pivot_distance; // in metres; it also scales how fast the camera moves
} FreeCamera;

// It starts level. The pivot is as far away as `focus`, which need not be in the middle of the
// view.
FreeCamera free_camera_from_view(View view, Vec3 focus);
View free_camera_view(const FreeCamera *camera);
void free_camera_turn(FreeCamera *camera, double right_radians, double up_radians);
// Turns by the same angles, but about the pivot.
void free_camera_orbit(FreeCamera *camera, double right_radians, double up_radians);
// `offset` is to the camera's right, up in the world, and ahead, in multiples of pivot_distance.
void free_camera_move(FreeCamera *camera, Vec3 offset);
// Multiplies the distance to the pivot, which stays where it is.
void free_camera_dolly(FreeCamera *camera, double factor);
// Turns to a thing of this size in metres, and moves until it fills about half of the view.
void free_camera_focus_on(FreeCamera *camera, Vec3 centre, double size);
