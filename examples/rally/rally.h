// A rally stage, whose road winds along +Z: what its game and its art share. Lengths are in metres.
#pragma once

#include "../common/debris.h"

#define WHEEL_RADIUS 0.46
#define FRONT_AXLE_Z 1.25
#define REAR_AXLE_Z (-1.2)
#define ROAD_HALF_WIDTH 5.0
#define BARRIER_Z 358.0
#define FINISH_Z 425.0

// Where the middle of the road is.
double road_x(double z);
double ground_height(double x, double z);
// Declares the level and every model as assets.
void declare_art(RetakeRecorder *recorder);
