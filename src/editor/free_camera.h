// The free camera: it flies, turns and orbits, with a level horizon.
#pragma once

#include "camera/composition.h"

typedef struct {
    Vec3 position;
    double yaw, pitch; // radians
    double fov;
    double reach; // metres to what it orbits, which also sets its pace
} FreeCamera;

// It starts as a view that is looking at `focus`, or past it.
FreeCamera flight_from(View view, Vec3 focus);
View flight_view(const FreeCamera *flight);
// Angles are radians, to the right and up.
void flight_turn(FreeCamera *flight, double right, double up);
void flight_orbit(FreeCamera *flight, double right, double up);
// In reaches: right, up and ahead.
void flight_move(FreeCamera *flight, Vec3 way);
void flight_dolly(FreeCamera *flight, double factor); // multiplies its reach
// Turns to a thing of this size, and comes near enough to see it well.
void flight_frame(FreeCamera *flight, Vec3 point, double size);
