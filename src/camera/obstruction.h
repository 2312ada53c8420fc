// Finds what is between a camera and its focus at each instant, and the change to the camera's arm
// that would clear it. wall_avoidance.h makes those changes smooth.
//
// The arm is the vector from the focus to the camera. Times are on whichever clock the camera's
// view depends on.
#pragma once

#include "camera/context.h"

#define PROBES_PER_SECOND 60.0

// A view, and the point that it frames.
typedef struct {
    View view;
    Vec3 focus;
    double world_time;
} FocusedView;

typedef struct {
    // Gives the camera's view before wall avoidance.
    FocusedView (*desired_view_at)(void *user, double time);
    void *user;
    Segment *segment;    // that those views depend on
    bool prefers_rising; // rises over an obstacle even if there is room to come nearer instead
} WallAvoidanceParams;

// A rotation of the arm about the focus, in radians.
typedef struct {
    double rise;     // upwards
    double sidestep; // anticlockwise, seen from above
} ArmRotation;

Vec3 arm_rotate(Vec3 arm, ArmRotation rotation);

typedef struct ObstructionSolver ObstructionSolver;

// The context must have a focus, and its pool owns the solver.
ObstructionSolver *obstruction_solver_create(CameraContext *context, WallAvoidanceParams params);
// For these two, `time` must be a multiple of 1 / PROBES_PER_SECOND.
ArmRotation obstruction_solver_rotation(ObstructionSolver *solver, double time);
// The fraction of its length that the arm must lose, once it has been rotated by `rotation`.
double obstruction_solver_shortening(ObstructionSolver *solver, double time, ArmRotation rotation);
