// The turn between two cameras that both move. Taking the short way afresh at each instant would
// jump as they pass a half turn apart, so it is followed through the time in which they are mixed.
#pragma once

#include "camera/composition.h"
#include "camera/pool.h"

typedef struct {
    double time;
    Quat turn;  // on the same side as the one before
    double yaw; // radians, with whole turns
} UnwrappedSample;

// All zeroes always takes the short way.
typedef ARRAY(UnwrappedSample) UnwrappedRotation;

typedef struct {
    Quat (*turn)(void *user, double time);
    void *user;
    double start, end;
    double settled; // when the way is the short one
} UnwrapParams;

UnwrappedRotation winding_follow(Pool *pool, UnwrapParams plan);
// Adds the whole turns that a yaw has by then.
double winding_unwind(const UnwrappedRotation *winding, double time, double yaw);
// A share of a turn about any axis, which goes the long way round if it has come to that.
Quat winding_share(const UnwrappedRotation *winding, double time, Quat turn, double share);
