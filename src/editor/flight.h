// The free camera: it flies, turns and orbits, with a level horizon.
#pragma once

#include "camera/compose.h"

typedef struct {
    Vec3 position;
    double yaw, pitch; // radians
    double fov;
    double reach; // metres to what it orbits, which also sets its pace
} Flight;

// It starts as a view that is looking at `focus`, or past it.
Flight flight_from(View view, Vec3 focus);
View flight_view(const Flight *flight);
// Angles are radians, to the right and up.
void flight_turn(Flight *flight, double right, double up);
void flight_orbit(Flight *flight, double right, double up);
// In reaches: right, up and ahead.
void flight_move(Flight *flight, Vec3 way);
void flight_dolly(Flight *flight, double factor); // multiplies its reach
// Turns to a thing of this size, and comes near enough to see it well.
void flight_frame(Flight *flight, Vec3 point, double size);
