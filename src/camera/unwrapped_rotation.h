// The rotation between two cameras that both move, unwrapped over the time in which they are
// blended. Taking the short way afresh at each instant would jump as they pass half a turn apart.
#pragma once

#include "camera/composition.h"
#include "camera/pool.h"

typedef struct {
    double time;
    Quat rotation; // in the same hemisphere as the previous sample's
    double yaw;    // radians, with whole turns
} UnwrappedSample;

// An empty one always takes the short way.
typedef ARRAY(UnwrappedSample) UnwrappedRotation;

typedef struct {
    Quat (*rotation_at)(void *user, double time);
    void *user;
    double start_time, end_time;
    double reference_time; // at which the rotation goes the short way
} UnwrapParams;

// The pool owns the samples.
UnwrappedRotation unwrapped_rotation_bake(Pool *pool, UnwrapParams params);
// Adds to `yaw` the whole turns that it has at that time.
double unwrapped_rotation_yaw(const UnwrappedRotation *unwrapped, double time, double yaw);
// A fraction of `rotation`, about any axis, which goes the long way round if it does at that time.
Quat unwrapped_rotation_fraction(const UnwrappedRotation *unwrapped, double time, Quat rotation,
                                 double fraction);
