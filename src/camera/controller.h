// A controller gives the view of one type of camera, before walls and shake change it.
#pragma once

#include "camera/context.h"
#include "camera/path_spline.h"

// Only `state` and `evaluate` are required.
typedef struct {
    void *state; // the first argument of each function; the context's pool owns it
    View (*evaluate)(void *state, CameraTime time);
    // Corrects the view once wall avoidance has moved it.
    View (*adjust_after_walls)(void *state, CameraTime time, View view);
    // Whether `evaluate` applies bullet times' orbits itself, with bullet_time_orbit_in_world.
    bool applies_bullet_time_orbits;

    // A lock-on gives the body that it is locked on to, or is changing to, or else -1.
    int (*lock_on_target)(void *state, double world_time);

    // A path gives its spline, and the pose that its keys' positions and rotations are relative to.
    const PathSpline *path_spline;
    View (*key_space)(void *state, CameraTime time);
    // A path whose keys look at entities gives the body that it stays aimed at, or else -1.
    int (*aimed_body)(void *state, double clip_seconds);
} CameraController;

// Each camera type's init function is in its own file, such as game_camera.c. A failure's cause is
// in the context's report.
typedef bool ControllerInit(CameraController *controller, CameraContext *context);
ControllerInit game_camera_init, fixed_camera_init, follow_camera_init, lock_on_camera_init,
    mounted_camera_init, rig_camera_init, path_camera_init, file_camera_init;
