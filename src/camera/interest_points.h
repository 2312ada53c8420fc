// A clip's points of interest: those in the shot, and then those that the recording declares.
#pragma once

#include "camera/context.h"

typedef struct {
    TrackedPoint *tracked;
    InterestPoint settings; // with defaults filled in
} TrackedInterestPoint;

typedef ARRAY(TrackedInterestPoint) TrackedInterestPoints;

// Checks the shot's points, whether or not the camera uses them.
bool interest_points_validate(const CameraContext *context);
// The points must be valid. The context's pool owns the result.
TrackedInterestPoints interest_points_track(CameraContext *context);
