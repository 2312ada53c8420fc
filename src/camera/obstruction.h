// What is in a camera's way at each instant, and what would help. clearance.h makes that smooth.
#pragma once

#include "camera/context.h"

#define REMEDY_RATE 60.0

// A view, and the point that it is about.
typedef struct {
    View view;
    Vec3 focus;
    double world_time;
} FocusedView;

typedef struct {
    // The camera before it is moved, at a time on whichever clock it runs by.
    FocusedView (*sight)(void *user, double time);
    void *user;
    Segment *spell; // that the sights depend on
    bool may_rise;  // when it has room enough without
} WallAvoidanceParams;

// Radians round the focus: up, and anticlockwise from above.
typedef struct {
    double rise, sidestep;
} ArmRotation;

Vec3 swung(Vec3 arm, ArmRotation swing);

typedef struct ObstructionSolver ObstructionSolver;

// The crew must have a focus.
ObstructionSolver *remedies_create(CameraContext *crew, WallAvoidanceParams plan);
// Times are multiples of 1 / REMEDY_RATE.
ArmRotation remedy_swing(ObstructionSolver *remedies, double time);
// The share of its arm that a camera which has swung so must lose.
double remedy_pull(ObstructionSolver *remedies, double time, ArmRotation swing);
