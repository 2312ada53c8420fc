// A position and a heading that follow a subject, with damping, a dead zone and allowance for
// jumps.
#pragma once

#include "camera/context.h"

typedef struct {
    TrackedPoint *subject;

    HeadingKind heading;
    // With this, HEADING_AUTO does not look for the axis that the subject travels along.
    bool assumes_z_is_front;
    double turn_half_life; // seconds, as all half-lives are

    RetakeFollow damping;
    bool aim_lags_in_height;
    Vec3 lag_limit_axes;    // 1 for each world axis on which lag_limit.h applies, and otherwise 0
    double camera_distance; // metres, for that limit

    double camera_angle; // radians from behind the subject to the camera; it defines sideways
    double dead_zone_half_width, dead_zone_half_height; // metres
    double recenter_half_life;
} FollowerParams;

typedef struct {
    Vec3 subject; // with no lag
    Vec3 pivot;   // the damped position that the camera's arm starts from
    Vec3 aim;     // the subject, less the movement that the dead zone and jumps allow it
    double yaw;   // radians; 0 is along +Z
    double slope; // radians; positive is uphill
} FollowerPose;

// The rotation from +Z to the heading.
static inline Quat follower_pose_rotation(const FollowerPose *pose) {
    return quat_mul(yaw_rotation(pose->yaw), pitch_rotation(-pose->slope));
}

typedef struct Follower Follower;

// The context's pool owns the follower.
Follower *follower_create(CameraContext *context, FollowerParams params);
FollowerPose follower_evaluate(Follower *follower, SampleTime world_time);
// How much of the subject's motion is to the camera's right, from -1 to 1, averaged over about a
// second.
double follower_sideways_motion(Follower *follower, double world_time);
