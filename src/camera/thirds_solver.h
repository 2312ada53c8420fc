// Solves for where a level camera must be to see a subject along one ray and a target along
// another.
//
// A distance ratio is the camera's distance from the subject, over the target's from the subject.
#pragma once

#include "camera/composition.h"

typedef struct {
    Vec3 subject_ray, target_ray; // unit vectors in eye space
    double max_distance_ratio;
} ThirdsSolver;

// The further back the camera is, the more it must look down. So `max_elevation`, in radians above
// a subject that is at its target's height, sets the largest distance ratio.
ThirdsSolver thirds_solver_from_rays(Vec3 subject_ray, Vec3 target_ray, double max_elevation);
// Returns the unit vector from the subject to the camera. `to_target` is the one to the target. The
// ratio must be at most the solver's largest.
Vec3 thirds_solver_direction(const ThirdsSolver *solver, Vec3 to_target, double distance_ratio);
