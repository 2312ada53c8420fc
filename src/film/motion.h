// What each body does during a frame's shutter, and how fast that is on screen.
#pragma once

#include "render/sweep.h"

// Fills in the sweep's roles. Without `camera_blur`, each body is seen through whichever camera
// moves it less. `around` is the scene a little before the frame, and a little after.
void sweep_cast_roles(Sweep *sweep, bool camera_blur, int wearer, Placement *const around[2]);
// Whether anything that could be drawn differs between its instants.
bool sweep_changes(const Sweep *sweep, bool has_trails);

typedef struct {
    double longest; // pixels over the whole shutter, of its fastest corner in view
    double slices;  // that would follow it closely
    bool is_thin;
} Motion;

Motion sweep_motion(const Sweep *sweep, int body);
double slices_for_streak(const Sweep *sweep, double pixels);
