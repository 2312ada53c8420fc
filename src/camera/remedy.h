// What is in a camera's way at each instant, and what would help. clearance.h makes that smooth.
#pragma once

#include "camera/crew.h"

#define REMEDY_RATE 60.0

// A view, and the point that it is about.
typedef struct {
    View view;
    Vec3 focus;
    double world_time;
} Sight;

typedef struct {
    // The camera before it is moved, at a time on whichever clock it runs by.
    Sight (*sight)(void *user, double time);
    void *user;
    Spell *spell;  // that the sights depend on
    bool may_rise; // when it has room enough without
} ClearancePlan;

// Radians round the focus: up, and anticlockwise from above.
typedef struct {
    double rise, sidestep;
} Swing;

Vec3 swung(Vec3 arm, Swing swing);

typedef struct Remedies Remedies;

// The crew must have a focus.
Remedies *remedies_create(Crew *crew, ClearancePlan plan);
// Times are multiples of 1 / REMEDY_RATE.
Swing remedy_swing(Remedies *remedies, double time);
// The share of its arm that a camera which has swung so must lose.
double remedy_pull(Remedies *remedies, double time, Swing swing);
