// What a follow camera frames besides its subject: a group, secondary entities and points of
// interest. They shift the camera and lengthen its arm, smoothly and before that is needed.
#pragma once

#include "camera/follower.h"

typedef struct GroupFraming GroupFraming;

// `arm` is from the subject to the camera, for a heading along +Z. The context's pool owns the
// result, which is NULL on failure.
GroupFraming *group_framing_create(CameraContext *context, Follower *follower, Vec3 arm);
// Whether there is anything to frame besides the subject.
bool group_framing_is_needed(const GroupFraming *framing);

// In world space.
Vec3 group_framing_shift(GroupFraming *framing, double world_time);
double group_framing_arm_scale(GroupFraming *framing, double world_time);
// Widens a view that a wall has pushed too near to hold the group.
View group_framing_widen_to_fit(const GroupFraming *framing, SampleTime world_time, View view);
