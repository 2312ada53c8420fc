// What moves during a frame's shutter, how fast on screen, and so how many slices it needs.
#pragma once

#include "render/renderer.h"

enum { SWEEP_STEPS = 16 };

// The world at instants across the shutter, both ends included.
typedef struct {
    const Scene *scene;
    Size size;
    const Instant *centre;
    double places[SWEEP_STEPS + 1]; // from sweep_place
    Instant instants[SWEEP_STEPS + 1];
} Sweep;

// Where an instant of the sweep falls, from -1 to 1. The steps are uneven, so that no rate of spin
// can pass for standing still.
double sweep_place(int step);
// Without `camera_blur`, each body is seen through whichever camera moves it less.
void sweep_roles(const Sweep *sweep, bool camera_blur, int wearer, Role *roles);

typedef struct {
    double longest; // pixels over the whole shutter, of the fastest thing in view
    double slices;  // that this motion needs
    int passes;     // over those slices, at the least
} Motion;

Motion sweep_motion(const Sweep *sweep, const Role *roles, const Sighting sightings[SURVEY_SIZE]);
