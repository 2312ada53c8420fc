// A place and a heading that trail a subject: damped, jump-aware, and with a dead zone.
#pragma once

#include "camera/context.h"

typedef struct {
    TrackedPoint *subject;
    HeadingKind heading;
    double turn_half_life;
    RetakeFollow follow;
    double angle; // radians from behind the subject to the camera, which says what is sideways
    double dead_width, dead_height; // metres each way
    double recenter_half_life;
    bool aim_lags_in_height;
    Vec3 limited_axes; // 1 along each world axis on which the lag fades at speed (lag.h)
    double distance;   // of the camera, for that
    bool keeps_axes;   // the heading `auto` takes +Z as the subject's front, however it travels
} FollowerParams;

typedef struct {
    Vec3 subject;      // exactly
    Vec3 centre;       // that the camera goes with
    Vec3 aim;          // the subject, less what the dead zone and jumps allow it
    double yaw, slope; // radians; 0 is along +Z, and more slope climbs
} FollowerPose;

// Turns +Z along the heading.
static inline Quat trail_axes(const FollowerPose *trailing) {
    return quat_mul(yaw_rotation(trailing->yaw), pitch_rotation(-trailing->slope));
}

typedef struct Follower Follower;

Follower *trail_create(CameraContext *crew, FollowerParams plan);
FollowerPose trail_at(Follower *trail, SampleTime moment);
// How much of its motion is to the camera's right, from -1 to 1, averaged over about a second.
double trail_drift(Follower *trail, double time);
