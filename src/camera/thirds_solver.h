// Where a level camera must be to see a subject along one ray and a target along another.
#pragma once

#include "camera/composition.h"

typedef struct {
    Vec3 subject, target; // the rays: unit vectors in the camera's axes
    double reach; // the most that the distance may be, as a multiple of the gap between the two
} ThirdsSolver;

// The further back the camera is, the more it must look down. So `max_elevation`, in radians above
// a subject on level ground with its target, sets the reach.
ThirdsSolver thirds_create(Vec3 subject_ray, Vec3 target_ray, double max_elevation);
// The unit vector from the subject to the camera. `towards` is the one to the target, and `ratio`
// is the camera's distance over the target's, at most the reach.
Vec3 thirds_solve(const ThirdsSolver *thirds, Vec3 towards, double ratio);
